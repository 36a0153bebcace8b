package wick.server.kdb.text;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wick.data.UsageException;
import wick.server.kdb.wire.Q;
import wick.server.kdb.wire.Wire;

class QTextTest {
  private static final Instant NOW = Instant.parse("2000-01-11T00:00:01Z");

  private static String parse(String text) {
    return show(QText.parse(text, NOW));
  }

  private static String show(Phrase phrase) {
    return switch (phrase) {
      case Phrase.Call call -> call.name() + Wire.show(new Q.Mixed(call.arguments()));
      case Phrase.Several several ->
          several.calls().stream().map(QTextTest::show).collect(joining(" "));
      case Phrase.Barrier _ -> "barrier";
    };
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          7 -2 0N 0Wi -0Wh | (long 7;long -2;long null;int 2147483647;short -32767)
          1.5 7f .5e 1e-3 0n -0w | (float 1.5;float 7.0;real 0.5;float 0.001;float null;float -Infinity)
          10b | (boolean 1;boolean 0)
          2000.01.03 1999.12m 0Nd | (date 2;month -1;date null)
          2000.01.01D00:00:01.25 | timestamp 1250000000
          2000.01.02D | timestamp 86400000000000
          09:30 00:01:02 00:00:01.5 | (minute 570;second 62;time 1500)
          -0D00:01 00:00:00.000000007 | (timespan -60000000000;timespan 7)
          `a``b.c | (symbol a;symbol null;symbol b.c)
          `$"EUR/USD" | symbol EUR/USD
          `$("a b";"c") | symbols a b c
          "say \\"hi\\"" | 'say "hi"'
          .z.d-1 | date 9
          .z.d - 2 | date 8
          .z.p+0D00:00:01 | timestamp 864002000000000
          (enlist`a)!enlist 1 | (symbol a)!(long 1)
          enlist[`a;1] | (symbol a;long 1)
          enlist[`a]!enlist() | (symbol a)!(())
          .[!]flip((`a;`x);(`b;1)) | (symbol a;symbol b)!(symbol x;long 1)
          (!) . flip((`a;1);(`b;2)) | (symbol a;symbol b)!(long 1;long 2)
          flip `a`b!(1 2;`x`y) | [a, b]((long 1;long 2);(symbol x;symbol y))
          ((>=;`p;1);(in;`s;`A);(med;`p)) | ((>=;symbol p;long 1);(in;symbol s;symbol A);(med;symbol p))
          """)
  void valuesAreReadAsQReadsThem(String text, String value) {
    assertThat(parse("f " + text)).isEqualTo("f(" + value + ")");
    assertThat(parse("f[" + text + "]")).isEqualTo("f(" + value + ")");
  }

  @Test
  void aPhraseIsACallOrSeveralOrNothing() {
    assertThat(parse("(.u.sub[`;`];.u `i`L)"))
        .isEqualTo(".u.sub(symbol null;symbol null) .u((symbol i;symbol L))");
    assertThat(QText.parse("(.u.sub[`t;`])", NOW)).isInstanceOf(Phrase.Call.class);
    assertThat(Stream.of("", " ", "::").map(QTextTest::parse)).containsOnly("barrier");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select from t",
        "1+1",
        "f[1;2",
        "f[;]",
        "f 1;g 2",
        "f g[1]",
        "f {x}",
        "f \"open",
        "f 2023.02.30",
        "f 99999h",
        "f 9999.01.01D",
        "f `a`b!1 2 3",
        "f flip(1 2;3)",
        "f `a+1",
        "f 0Wd+1",
        "x:1",
        "\\l x"
      })
  void otherTextIsRefusedWithWhatIsSupported(String text) {
    assertThatThrownBy(() -> parse(text))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("getTicks, getStats");
  }

  @Test
  void deepTextIsRefusedAndLongTextIsRead() {
    for (String opening : List.of("(", "enlist ", "1+")) {
      assertThatThrownBy(() -> parse("f " + opening.repeat(100_000)))
          .hasMessageContaining("nested");
    }
    assertThat(parse("f " + "`a".repeat(100_000))).endsWith("symbol a))");
  }
}
