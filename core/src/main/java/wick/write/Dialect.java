package wick.write;

import java.util.HexFormat;
import wick.data.Formulas;
import wick.data.Schema;
import wick.data.Text;

/// How a text format spells text, and what it puts around the cells of a row.
enum Dialect {
  CSV {
    @Override
    String escape(String text) {
      String guarded = Formulas.guard(text);
      return needsQuotes(guarded) ? '"' + guarded.replace("\"", "\"\"") + '"' : guarded;
    }
  },

  TERMINAL_CSV {
    @Override
    String escape(String text) {
      return CSV.escape(Text.printable(text));
    }
  },

  JSON {
    @Override
    String escape(String text) {
      StringBuilder json = new StringBuilder(text.length() + 2).append('"');
      for (int at = 0; at < text.length(); at++) {
        char c = text.charAt(at);
        if (c == '"' || c == '\\') {
          json.append('\\').append(c);
        } else if (Text.isUnprintable(c)) {
          json.append("\\u").append(HexFormat.of().toHexDigits(c));
        } else {
          json.append(c);
        }
      }
      return json.append('"').toString();
    }

    @Override
    String header(Schema schema) {
      return "";
    }

    @Override
    String before(int column, String name) {
      return (column == 0 ? "{" : ",") + escape(name) + ":";
    }

    @Override
    String rowEnd() {
      return "}\n";
    }

    @Override
    String nullText() {
      return "null";
    }

    @Override
    String quote() {
      return "\"";
    }
  },

  JSON_ARRAY {
    @Override
    String escape(String text) {
      return JSON.escape(text);
    }

    @Override
    String header(Schema schema) {
      return "[";
    }

    @Override
    String separator() {
      return ",";
    }

    @Override
    String before(int column, String name) {
      return (column == 0 ? separator() + "\n" : "") + JSON.before(column, name);
    }

    @Override
    String rowEnd() {
      return "}";
    }

    @Override
    String footer() {
      return "\n]\n";
    }

    @Override
    String nullText() {
      return JSON.nullText();
    }

    @Override
    String quote() {
      return JSON.quote();
    }
  },

  TABLE {
    @Override
    String escape(String text) {
      return Text.printable(text);
    }
  };

  /// The text as a whole cell, with any quotes.
  abstract String escape(String text);

  String header(Schema schema) {
    StringBuilder header = new StringBuilder();
    for (int column = 0; column < schema.size(); column++) {
      String name = schema.field(column).name();
      header.append(before(column, name)).append(escape(name));
    }
    return header.append(rowEnd()).toString();
  }

  /// What stands before a column's cell in every row.
  String before(int column, String name) {
    return column == 0 ? "" : ",";
  }

  String rowEnd() {
    return "\n";
  }

  /// What every row starts with but the first.
  String separator() {
    return "";
  }

  String footer() {
    return "";
  }

  String nullText() {
    return "";
  }

  /// What stands on each side of a time or of plain text.
  String quote() {
    return "";
  }

  /// Whether no dialect changes this text, which is not empty, beyond [#quote].
  static boolean isPlain(byte[] utf8, int from, int to) {
    for (int at = from; at < to; at++) {
      byte b = utf8[at];
      if (b < ' ' || b > '~' || b == '"' || b == ',' || b == '\\') {
        return false;
      }
    }
    return Character.isLetterOrDigit(utf8[from]) && utf8[to - 1] != ' ';
  }

  /// Blanks at either end count, because readers trim a cell that is not quoted.
  private static boolean needsQuotes(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (",\"\r\n".indexOf(text.charAt(at)) >= 0) {
        return true;
      }
    }
    return text.trim().length() < text.length();
  }
}
