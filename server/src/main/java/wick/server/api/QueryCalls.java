package wick.server.api;

import static java.util.Objects.requireNonNullElse;

import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.eclipse.jetty.http.QuotedQualityCSV;
import wick.data.Interval;
import wick.data.UsageException;
import wick.options.NamedValues;
import wick.options.Parameters;
import wick.server.gateway.Asker;
import wick.server.http.Call;
import wick.store.TableName;
import wick.write.Format;

/// What the routes that answer queries read from a request.
final class QueryCalls {
  private QueryCalls() {}

  /// Refuses any parameter but `format`, `timeout` and those named.
  @SafeVarargs
  static Parameters parameters(Call call, List<String>... names) {
    List<String> known = new ArrayList<>(List.of("format", "timeout"));
    for (List<String> group : names) {
      known.addAll(group);
    }
    return NamedValues.of(call.parameters(), known);
  }

  /// The table, which the caller may read. That is settled before anything else is said.
  static TableName table(Call call) {
    return table(call, call::requireRead);
  }

  /// The same for a table that the caller may change.
  static TableName tableToWrite(Call call) {
    return table(call, call::requireWrite);
  }

  private static TableName table(Call call, Consumer<String> requireRight) {
    TableName table = TableName.parse(call.requiredParameter("table"));
    requireRight.accept(table.bucket());
    if (call.parameters("table").size() > 1) {
      throw new UsageException("table is given more than once", "give it once");
    }
    return table;
  }

  static Asker asker(Call call, Parameters given) {
    return new Asker(call.caller(), given.value("timeout", QueryCalls::duration), call::hasLeft);
  }

  /// A bare number is seconds.
  private static Duration duration(String text) {
    boolean bare = !text.isEmpty() && text.chars().allMatch(Character::isDigit);
    return Duration.ofNanos(Interval.parse(bare ? text + "s" : text).roughNanos());
  }

  static OutputStream stream(Call call, Format format) {
    return call.stream(format.mediaType() + (format.isText() ? "; charset=utf-8" : ""));
  }

  /// The one that `format` names, or else the best that `Accept` has, or else CSV.
  static Format format(Call call, Parameters given) {
    Format named = given.value("format", Format::named);
    String accept = call.header("Accept");
    if (named != null || accept == null) {
      return requireNonNullElse(named, Format.CSV);
    }
    QuotedQualityCSV wanted = new QuotedQualityCSV();
    wanted.addValue(accept);
    for (String range : wanted) {
      String type = range.split(";", 2)[0].strip();
      for (Format format : Format.values()) {
        if (format != Format.TABLE && format.mediaType().equalsIgnoreCase(type)) {
          return format;
        }
      }
    }
    return Format.CSV;
  }
}
