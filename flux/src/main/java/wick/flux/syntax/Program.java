package wick.flux.syntax;

import java.util.List;
import wick.data.Text;
import wick.flux.value.FluxLimits;

/// A whole script.
public record Program(List<Import> imports, List<Statement> statements) {
  /// `name` is the alias, or else the end of the path.
  public record Import(Position at, String name, String path) {}

  public static Program parse(String source) {
    if (source.length() > FluxLimits.SCRIPT_CHARACTERS) {
      throw new FluxException(
          Position.START,
          Text.format("the script has more than %,d characters", FluxLimits.SCRIPT_CHARACTERS),
          "write its data to a bucket, and read it from there");
    }
    return new Parser(new Tokens(source)).program();
  }
}
