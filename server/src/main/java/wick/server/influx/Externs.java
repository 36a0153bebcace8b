package wick.server.influx;

import static java.util.stream.Collectors.joining;

import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import wick.data.Text;
import wick.data.Times;
import wick.flux.value.FluxDuration;
import wick.flux.value.FluxRecord;
import wick.flux.value.FluxTime;
import wick.flux.value.Regexes;
import wick.flux.value.Uint;
import wick.server.http.Code;
import wick.server.http.Refusal;

/// Reads a query's `extern`: a syntax tree in JSON that gives names to plain values.
final class Externs {
  private static final int MOST_DEPTH = 32;

  private Externs() {}

  static Map<String, Object> options(@Nullable JsonNode extern) {
    Map<String, Object> options = new LinkedHashMap<>();
    if (extern == null) {
      return options;
    }
    for (JsonNode statement : extern.path("body")) {
      JsonNode assignment = statement.has("assignment") ? statement.path("assignment") : statement;
      if (!assignment.path("id").path("name").isString()) {
        throw unknown(statement);
      }
      options.put(text(assignment.path("id"), "name"), value(assignment.path("init"), 0));
    }
    return options;
  }

  private static Object value(JsonNode node, int depth) {
    if (depth > MOST_DEPTH) {
      throw new Refusal(Code.INVALID, "extern is nested more than " + MOST_DEPTH + " deep");
    }
    String value = text(node, "value");
    try {
      return switch (text(node, "type")) {
        case "StringLiteral" -> value;
        case "BooleanLiteral" -> Boolean.parseBoolean(value);
        case "IntegerLiteral" -> Long.parseLong(value);
        case "UnsignedIntegerLiteral" -> new Uint(Long.parseUnsignedLong(value));
        case "FloatLiteral" -> Double.parseDouble(value);
        case "DateTimeLiteral" -> time(value);
        case "RegexpLiteral" -> Regexes.compile(value);
        case "DurationLiteral" -> duration(node);
        case "Identifier" -> truth(node);
        case "ParenExpression" -> value(node.path("expression"), depth + 1);
        case "UnaryExpression" -> signed(node, value(node.path("argument"), depth + 1));
        case "ArrayExpression" ->
            node.path("elements").valueStream().map(each -> value(each, depth + 1)).toList();
        case "ObjectExpression" -> record(node, depth);
        default -> throw unknown(node);
      };
    } catch (NumberFormatException _) {
      throw new Refusal(Code.INVALID, "extern has " + Text.quote(value) + " for a number");
    }
  }

  static FluxTime time(String text) {
    try {
      return new FluxTime(Times.of(OffsetDateTime.parse(text).toInstant()));
    } catch (DateTimeException _) {
      throw new Refusal(Code.INVALID, Text.quote(text) + " is not a time in RFC 3339");
    }
  }

  /// Python's client makes a negative one of a negative magnitude.
  private static FluxDuration duration(JsonNode node) {
    return FluxDuration.parse(
        node.path("values")
            .valueStream()
            .map(part -> text(part, "magnitude") + text(part, "unit"))
            .collect(joining()));
  }

  private static Boolean truth(JsonNode node) {
    if (!List.of("true", "false").contains(text(node, "name"))) {
      throw unknown(node);
    }
    return text(node, "name").equals("true");
  }

  private static Object signed(JsonNode node, Object operand) {
    String operator = text(node, "operator");
    return switch (operand) {
      case Object _ when operator.equals("+") -> operand;
      case Object _ when !operator.equals("-") -> throw unknown(node);
      case Long number -> Long.valueOf(-number);
      case Double number -> Double.valueOf(-number);
      case FluxDuration duration -> duration.negated();
      default -> throw unknown(node);
    };
  }

  private static FluxRecord record(JsonNode node, int depth) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (JsonNode property : node.path("properties")) {
      JsonNode key = property.path("key");
      members.put(
          text(key, key.has("name") ? "name" : "value"), value(property.path("value"), depth + 1));
    }
    return new FluxRecord(members);
  }

  private static String text(JsonNode node, String member) {
    JsonNode value = node.path(member);
    return value.isValueNode() ? value.asString() : "";
  }

  private static Refusal unknown(JsonNode node) {
    return new Refusal(
        Code.INVALID,
        "extern may only give names to plain values, and has " + Text.quote(text(node, "type")));
  }
}
