package wick.data;

/// Keeps a spreadsheet from running a CSV cell as a formula, by a leading apostrophe.
///
/// Text that is a formula behind its own apostrophes gains one too, so that [#unguard] can always
/// undo [#guard].
public final class Formulas {
  /// The full-width forms count in East Asian spreadsheets.
  private static final String ALWAYS_OPENS = "=＝\t\r\n";

  private static final String MAY_OPEN = "+-@＋－＠";
  private static final String TICKER_MARKS = "#._";

  private Formulas() {}

  public static String guard(String text) {
    return isFormula(text) ? "'".concat(text) : text;
  }

  public static String unguard(String text) {
    return text.startsWith("'") && isFormula(text) ? text.substring(1) : text;
  }

  private static boolean isFormula(String text) {
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c != '\'' && c != ' ') {
        return ALWAYS_OPENS.indexOf(c) >= 0 || (MAY_OPEN.indexOf(c) >= 0 && !isName(text, at + 1));
      }
    }
    return false;
  }

  /// A bare name or number, as in `@ES#` and `+CL`, can call nothing.
  private static boolean isName(String text, int from) {
    for (int at = from; at < text.length(); at++) {
      char c = text.charAt(at);
      if (!Character.isLetterOrDigit(c) && TICKER_MARKS.indexOf(c) < 0) {
        return false;
      }
    }
    return true;
  }
}
