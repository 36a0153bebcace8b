package wick.flux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;
import wick.flux.eval.RunSettings;
import wick.flux.syntax.FluxException;

/// Any text runs, or fails with a line and a column.
///
/// The build runs the seeds and seeded changes of them. `bin/fuzz` lets Jazzer go on from there.
class ScriptFuzzTest {
  private static final List<String> SEEDS =
      List.of(
          """
          option task = { name: "a" , every: 1m }
          f = ( n = 2 , t = <- ) => { k = [ 1: "a" ] return t |> map ( fn: ( r ) => ( { r with b: r.a * n } ) ) }
          array.from ( rows: [ { a: 1 , s: "x${ 1.5 }" , _time: 2024-03-04T00:00:00Z } ] ) |> f ( )
            |> filter ( fn: ( r ) => r.s =~ /x+/ and not exists r.z or date.hour ( t: r._time ) > -1 )
            |> reduce ( identity: { n: 0.0 } , fn: ( r , accumulator ) => ( { n: accumulator.n + float ( v: r.b ) } ) )
          """,
          """
          t = csv.from ( csv: "#datatype,string,long,double\\n#group,false,true,false\\n,result,k,_value\\n,,1,2.5" )
          x = t |> findRecord ( fn: ( key ) => key.k == 1 , idx: 0 )
          t |> toInt ( ) |> map ( fn: ( r ) => ( { k: if r._value > 1 then x.k else 0 ,
            d: date.truncate ( t: -1mo , unit: 1w ) , s: strings.split ( v: "a b" , t: " " ) [ 1 ] } ) ) |> yield ( name: "y" )
          """);

  @MethodSource("scripts")
  @FuzzTest
  void scripts(byte[] bytes) {
    RunSettings settings = Evaluation.SETTINGS.withLimits(16 << 20, Duration.ofSeconds(2));
    try {
      Evaluation.csv(Evaluation.run(new String(bytes, UTF_8), settings), CsvDialect.ANNOTATED);
    } catch (FluxException e) {
      assertThat(e.problem()).startsWith("line ");
    }
  }

  static Stream<byte[]> scripts() {
    return SEEDS.stream().map(seed -> seed.getBytes(UTF_8));
  }

  @Test
  void theSeedsRunAndSwappingTheirWordsNeverCrashes() {
    Random random = new Random(1);
    for (String seed : SEEDS) {
      assertThat(Evaluation.csv(seed)).contains(",0,");
      for (int trial = 0; trial < 1_500; trial++) {
        String[] words = seed.split(" ", -1);
        words[random.nextInt(words.length)] = words[random.nextInt(words.length)];
        scripts(String.join(" ", words).getBytes(UTF_8));
      }
    }
  }
}
