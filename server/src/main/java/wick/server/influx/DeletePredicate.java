package wick.server.influx;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import wick.data.Field;
import wick.data.Text;
import wick.data.Type;
import wick.query.Condition;
import wick.query.Selection;
import wick.server.http.Code;
import wick.server.http.Refusal;
import wick.store.Snapshot;
import wick.store.TableForm;

/// Which series a delete is about, as in `_measurement="trade" AND symbol!="X"`.
///
/// @param tests empty for all
record DeletePredicate(List<Condition> tests) {
  private static final String MEASUREMENT = "_measurement";
  private static final int MOST_CHARACTERS = 10_000;
  private static final String WORD =
      "\"(?:[^\"\\\\]|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)*+'|[\\p{L}\\p{N}_.-]++";

  /// With nothing but AND, brackets change nothing.
  private static final Pattern TEST =
      Pattern.compile(
          "(?s)[\\s(]*+(?<key>WORD)\\s*+(?<sign>!=|<>|=)\\s*+(?<value>WORD)[\\s)]*+(?i:(?<and>AND\\b)|(?<or>OR\\b)|\\z)"
              .replace("WORD", WORD));

  static DeletePredicate parse(String text) {
    if (text.length() > MOST_CHARACTERS) {
      throw new Refusal(
          Code.INVALID, Text.format("the predicate is over %,d characters", MOST_CHARACTERS));
    }
    List<Condition> tests = new ArrayList<>();
    Matcher test = TEST.matcher(text);
    boolean more = !text.isBlank();
    for (int at = 0; more; at = test.end()) {
      if (!test.region(at, text.length()).lookingAt()) {
        throw new Refusal(
            Code.INVALID,
            "bad predicate at position "
                + at
                + "; write tests such as tag=\"value\" or tag!=\"value\", joined by AND");
      }
      if (test.group("or") != null) {
        throw new Refusal(
            Code.INVALID, "the logical operator OR is not supported; send a delete for each side");
      }
      tests.add(conditionOf(test));
      more = test.group("and") != null;
    }
    return new DeletePredicate(tests);
  }

  /// The rows of a table that pass within `[from, before)`, or null if none can.
  @Nullable Selection select(Snapshot table, long from, long before) {
    TableForm form = table.form();
    List<String> symbols = List.of();
    List<Condition> where = new ArrayList<>();
    for (Condition test : tests) {
      String key = test.column();
      boolean equal = test.operator() == Condition.Operator.EQUAL;
      if (key.equals(MEASUREMENT)) {
        if (test.values().contains(table.name().name()) != equal) {
          return null;
        }
      } else if (!form.stored().fields().contains(new Field(key, Type.SYMBOL))) {
        return null;
      } else if (equal && key.equals(form.symbol()) && symbols.isEmpty()) {
        symbols = test.values();
      } else {
        where.add(new Condition(form.viewName(key), test.operator(), test.values()));
      }
    }
    boolean known = symbols.isEmpty() || table.symbols().containsKey(symbols.getFirst());
    return known && form.time() != null ? new Selection(symbols, from, before, where, null) : null;
  }

  private static Condition conditionOf(Matcher test) {
    String key = unquoted(test.group("key"));
    if (key.equals("_field")) {
      throw new Refusal(Code.NOT_IMPLEMENTED, "delete by field is not supported");
    }
    return new Condition(
        key,
        test.group("sign").equals("=") ? Condition.Operator.EQUAL : Condition.Operator.NOT_EQUAL,
        List.of(unquoted(test.group("value"))));
  }

  private static String unquoted(String word) {
    return word.startsWith("\"") || word.startsWith("'")
        ? word.substring(1, word.length() - 1).replaceAll("\\\\([\"'\\\\])", "$1")
        : word;
  }
}
