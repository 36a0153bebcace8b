package wick.flux;

import static org.assertj.core.api.Assertions.assertThat;
import static wick.flux.Evaluation.SETTINGS;
import static wick.flux.Evaluation.csv;
import static wick.flux.Evaluation.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wick.data.Batch;
import wick.data.LongColumn;
import wick.flux.eval.RunSettings;
import wick.flux.table.FluxTable;
import wick.flux.table.RowCondition;
import wick.flux.table.Step;
import wick.flux.table.TableCursor;
import wick.flux.table.TableHead;
import wick.flux.table.TableStream;
import wick.flux.value.Comparison;
import wick.flux.value.FluxType;

class RowFunctionsTest {
  private static final String TICKS =
      """
      csv.from(csv: "#datatype,string,long,string,double,long,string,boolean
      #group,false,false,true,false,false,false,false
      ,result,table,sym,f,i,s,b
      ,,0,A,1.5,2,x,true
      ,,0,A,,0,y,false
      ,,0,A,0,,,true
      ,,1,B,-4,7,x,
      ")
      """;

  /// A function within a function keeps it from being compiled.
  private static final String SLOWLY = "{ uncompiled = () => 0 return %s }";

  private static final Map<Character, List<String>> FORMS =
      Map.of(
          'F',
              List.of(
                  "r.f",
                  "2.0",
                  "r.no",
                  "(F + F)",
                  "(F / F)",
                  "(-F)",
                  "float(v: I)",
                  "math.sqrt(x: F)",
                  "(if B then F else F)",
                  "half(x: F)"),
          'I',
              List.of(
                  "r.i",
                  "3",
                  "r.no",
                  "(I * I)",
                  "(I - I)",
                  "int(v: F)",
                  "(if B then I else I)",
                  "strings.strlen(v: S)"),
          'S',
              List.of(
                  "r.s",
                  "r.sym",
                  "\"x\"",
                  "(S + S)",
                  "\"${I}\"",
                  "string(v: F)",
                  "(if B then S else S)"),
          'B',
              List.of(
                  "r.b",
                  "true",
                  "r.no",
                  "(B and B)",
                  "(B or B)",
                  "(not B)",
                  "(F < F)",
                  "(I >= F)",
                  "(F != F)",
                  "(I == I)",
                  "(S == S)",
                  "(S =~ /x/)",
                  "(exists F)",
                  "(exists S)"));

  private static String randomExpression(char type, int depth, Random random) {
    List<String> forms = FORMS.get(type);
    String form = forms.get(random.nextInt(depth == 0 ? 3 : forms.size()));
    return Pattern.compile("\\b[FISB]\\b")
        .matcher(form)
        .replaceAll(hole ->
            Matcher.quoteReplacement(randomExpression(hole.group().charAt(0), depth - 1, random)));
  }

  @Test
  void aCompiledFunctionGivesWhatTheEvaluatorGives() {
    Random random = new Random(1);
    for (int trial = 0; trial < 400; trial++) {
      char type = "FISB".charAt(trial % 4);
      String value = randomExpression(type, 3, random);
      String result =
          type == 'B' && trial % 8 == 3
              ? value
              : "({r with " + Character.toLowerCase(type) + ": " + value + "})";
      String script =
          "half = (x, by=2.0) => x / by\n"
              + TICKS
              + (result.equals(value) ? "|> filter" : "|> map");
      assertThat(csv(script + "(fn: (r) => " + result + ")"))
          .as(result)
          .isEqualTo(csv(script + "(fn: (r) => " + SLOWLY.formatted(result) + ")"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s", SLOWLY})
  void mapKeepsOnlyWhatIsReturnedAndRegroups(String form) {
    assertThat(
            csv(
                TICKS
                    + "|> map(fn: (r) => "
                    + form.formatted("({z: r.i, gone: r.no, a: 1})")
                    + ")"))
        .isEqualTo(
            ",result,table,a,z\n,_result,0,1,2\n,_result,0,1,0\n,_result,0,1,\n,_result,0,1,7");
    assertThat(csv(TICKS + "|> map(fn: (r) => " + form.formatted("({sym: r.s, i: r.i})") + ")"))
        .isEqualTo(
            ",result,table,i,sym\n,_result,0,2,x\n,_result,0,7,x\n,_result,1,0,y\n,_result,2,,");
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s", SLOWLY})
  void reduceSeesTheWholeAccumulatorOfTheRowBefore(String form) {
    String fn = form.formatted("({n: accumulator.n + r.i, before: accumulator.n})");
    assertThat(
            csv(
                TICKS
                    + "|> filter(fn: (r) => r.sym == \"A\" and exists r.i, onEmpty: \"keep\")"
                    + "|> reduce(identity: {n: 1, before: -1}, fn: (r, accumulator) => "
                    + fn
                    + ")"))
        .isEqualTo(",result,table,sym,before,n\n,_result,0,A,3,3\n,_result,1,B,-1,1");
  }

  @Test
  void filterOffersEachPartOfItsPredicateWithVariablesEvaluated() {
    List<Step> offered = new ArrayList<>();
    TableStream source =
        new TableStream() {
          @Override
          public TableCursor open() {
            return TableCursor.of(List.of());
          }

          @Override
          public TableStream absorb(Step step) {
            offered.add(step);
            return null;
          }
        };
    RunSettings settings = SETTINGS.withOptions(Map.of("ticks", source));
    String script =
        """
        v = {symbol: "A"}
        ticks
          |> filter(fn: (r) => 1 + 1 < r.n and not contains(value: r["sym"], set: [v.symbol]))
          |> filter(fn: (r) => r.a == r.b)
        """;
    run(script, settings.withPushDown(false));
    run(script, settings);
    assertThat(offered)
        .containsExactly(
            new Step.Filter(new RowCondition.Compare("n", Comparison.GREATER, 2L), false),
            new Step.Filter(
                new RowCondition.Not(new RowCondition.Compare("sym", Comparison.EQUAL, "A")),
                false));
  }

  /// Two tables of so many batches, whose `_value` counts up in each batch, as does the tie.
  private static TableStream counting(int batches) {
    TableHead head = TableHead.EMPTY.with("_value", FluxType.INT).withTies(true);
    LongColumn values = new LongColumn(LongStream.range(0, 10_000).toArray());
    List<Batch> rows =
        Collections.nCopies(batches, new Batch(head.schema(), List.of(values, values), 10_000));
    return () ->
        TableCursor.of(
            Stream.of("A", "B")
                .map(sym -> FluxTable.of(head.withKey("sym", FluxType.STRING, sym), rows))
                .toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"{r with x: r._value * 2}", "{sym: r.sym, x: r._value * 2}"})
  void mapAndReduceNeedLessMemoryThanTheirRows(String record) {
    RunSettings settings =
        SETTINGS
            .withOptions(Map.of("ticks", counting(20)))
            .withLimits(1 << 20, Duration.ofMinutes(1));
    String script =
        "ticks |> map(fn: (r) => ("
            + record
            + "))"
            + "|> reduce(identity: {sum: 0}, fn: (r, accumulator) => ({sum: accumulator.sum + r.x}))";
    assertThat(csv(run(script, settings), CsvDialect.PLAIN))
        .contains(",0,A,1999800000\r\n", ",1,B,1999800000\r\n");
  }

  @Test
  void theHiddenPlaceAmongTiesTravelsWithItsRow() {
    String script = "ticks |> filter(fn: (r) => r._value == 7) |> map(fn: (r) => ({x: 1}))";
    RunSettings settings = SETTINGS.withOptions(Map.of("ticks", counting(1)));
    try (TableCursor tables = run(script, settings).get("_result").open()) {
      assertThat(tables.next().next().row(0)).containsExactly(1L, 7L);
    }
  }
}
