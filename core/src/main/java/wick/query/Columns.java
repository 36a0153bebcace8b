package wick.query;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.Locale;
import wick.data.Names;
import wick.data.Schema;
import wick.data.Text;
import wick.data.Type;
import wick.data.UsageException;
import wick.data.WickException;
import wick.read.Source;
import wick.read.layout.Headers;
import wick.read.layout.Origin;
import wick.read.layout.Reading;

/// Finds the columns that a user names.
final class Columns {
  private Columns() {}

  /// The column of `schema` that `typed` means. `flag` is where the user named it.
  static String find(Schema schema, String typed, String flag) {
    String name = Headers.resolve(typed, schema);
    if (name == null) {
      throw new UsageException(
          "there is no column " + Text.quote(typed) + " for " + flag,
          "use one of " + String.join(", ", Text.nearest(typed, schema.names(), 20)));
    }
    return name;
  }

  /// Like [#find], but it also knows the columns that a source reads only when asked.
  static String find(Source source, String typed, String flag) {
    String lower = typed.toLowerCase(Locale.ROOT);
    if ((lower.equals(Names.FILE) || lower.equals(Names.LAYOUT)) && !source.schema().has(lower)) {
      source.require(lower, Type.SYMBOL);
    }
    return find(source.schema(), typed, flag);
  }

  /// A column that every file must have, lest some file's rows add nothing unnoticed.
  static String inEveryFile(Source source, String typed, String flag) {
    String name = requireNonNullElse(Headers.resolve(typed, source.schema()), typed);
    for (Reading reading : source.readings()) {
      if (!reading.has(name) || name.equals(Names.TIME) || name.equals(Names.SYM)) {
        String names = reading.columns().stream().map(Origin::name).collect(joining(", "));
        throw new WickException(
                "it has no column " + Text.quote(typed) + " of numbers, only " + names,
                "choose one with " + flag + ", or name the columns with --input-columns")
            .at(reading.input().name());
      }
    }
    return name;
  }
}
