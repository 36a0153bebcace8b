package wick.data;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormulasTest {
  @ParameterizedTest
  @ValueSource(strings = {"=1", "+1+1", "-A1*2", "@SUM(A1)", "\t=1", " =1", "＝1", "'=1"})
  void aFormulaGainsAnApostrophe(String text) {
    assertThat(Formulas.guard(text)).isEqualTo("'" + text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "@ES#", "+CL", "-", "-1.5", "EURUSD=X", "'tis", "'"})
  void otherTextIsLeftAloneBothWays(String text) {
    assertThat(Formulas.guard(text)).isEqualTo(text);
    assertThat(Formulas.unguard(text)).isEqualTo(text);
  }

  @Property(seed = "1")
  void unguardUndoesGuard(
      @ForAll @StringLength(max = 5) @Chars({'\'', '=', '+', ' ', '(', 'A'}) String text) {
    assertThat(Formulas.unguard(Formulas.guard(text))).isEqualTo(text);
  }
}
