package wick.flux;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wick.flux.Evaluation.SETTINGS;
import static wick.flux.Evaluation.csv;
import static wick.flux.Evaluation.failureOf;
import static wick.flux.Evaluation.run;
import static wick.flux.Evaluation.stringOf;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import wick.flux.eval.Builtins;
import wick.flux.eval.Interpreter;
import wick.flux.eval.RunSettings;
import wick.flux.library.Results;
import wick.flux.syntax.Program;
import wick.flux.table.TableCursor;
import wick.flux.table.TableStream;
import wick.flux.value.FluxDuration;
import wick.flux.value.FluxRecord;

class LanguageTest {
  private static final String ROW = "array.from(rows: [{a: 1}])";

  private static Stream<DynamicTest> cases(String table, BiConsumer<String, String> check) {
    return table
        .lines()
        .map(line -> line.split(" +→ ", -1))
        .map(sides -> DynamicTest.dynamicTest(sides[0], () -> check.accept(sides[0], sides[1])));
  }

  @TestFactory
  Stream<DynamicTest> expressionsHaveFluxsValues() {
    return cases(
        """
        1 + 2 * 3 - 7 / 2 % 2 → 6
        2.0 * 3.0 ^ 2.0 → 18
        1.0 / 0.0 → +Inf
        0.0 / 0.0 != 0.0 / 0.0 → true
        1 < 1.5 and uint(v: -1) > 5 → true
        not 1 == 2 and false or true → true
        if 1 > 2 then "a" else if 2 > 1 then "b" else "c" → b
        false and 1 / 0 == 1 → false
        r = {a: 1} ; r.b + 1 > 0 → null
        r = {a: 1} ; r.b or true → true
        r = {a: 1} ; r.b and true → null
        r = {a: 1} ; if r.b then 1 else 2 → 2
        r = {a: 1, "b c": 2,} ; s = {r with a: 5} ; s.a + s["b c"] + r.a → 8
        [[1, 2], [3]][0][1] → 2
        dict.get(dict: ["a": 1, "b": 2], key: "b", default: 0) + dict.get(dict: [:], key: 1, default: 5) → 7
        n = 2 ; "a${n}b${"c${ {x: 1.5}.x }"}\\${\\x41\\"" → a2bc1.5${A"
        "a/b" =~ /^a\\/\\w$/ and "x" !~ /y/ and 4 / 2 / 2 == 1 → true
        -1y2mo3d90m → -1y2mo3d1h30m
        2024-03-04T09:30:00.25-05:00 → 2024-03-04T14:30:00.250000000Z
        2024-03-04 < now() → true
        add = (a, b=10) => a + b ; a = 1 ; add(a) + add(a: 1, b: 2) → 14
        twice = (x=<-) => { y = x * 2 return y } ; 3 |> twice() |> twice() → 12
        adder = (n) => (x) => x + n ; adder(n: 2)(x: 3) → 5
        size = () => length(arr: [1]) ; length = 7 ; size() + length → 8
        early = -task.every ; option task = {every: 5m} ; early → -5m
        option now = () => 2020-01-02T03:04:05Z ; today() → 2020-01-02T00:00:00.000000000Z
        option location = timezone.location(name: "Asia/Tokyo") ; date.hour(t: now()) → 21
        date.hour(t: -1h, location: timezone.fixed(offset: -5h)) → 6
        date.weekDay(t: now()) == date.Monday → true
        date.add(d: 1mo, to: 2024-01-31) → 2024-02-29T00:00:00.000000000Z
        date.sub(d: 1d, from: 2024-03-10T16:00:00Z, location: timezone.location(name: "America/New_York")) → 2024-03-09T17:00:00.000000000Z
        date.truncate(t: now(), unit: 1w) → 2024-02-29T00:00:00.000000000Z
        date.truncate(t: 2024-05-31, unit: 3mo) → 2024-04-01T00:00:00.000000000Z
        date.truncate(t: 2024-03-10T16:00:00Z, unit: 1d, location: timezone.location(name: "America/New_York")) → 2024-03-10T05:00:00.000000000Z
        date.scale(d: 90s, n: 2) → 3m
        int(v: -2.9) + int(v: "12") + int(v: true) + int(v: 1us) → 1011
        time(v: int(v: 1970-01-01T00:00:01Z) + 5) → 1970-01-01T00:00:01.000000005Z
        float(v: "1e3") + float(v: uint(v: "2")) → 1002
        duration(v: "1h") == duration(v: 3600000000000) and bool(v: "true") → true
        math.round(x: -2.5) + math.log2(x: 8.0) + math.mMax(x: 1.0, y: math.pow(x: 2.0, y: 3.0)) → 8
        math.isInf(f: math.mInf(sign: -1), sign: 1) → false
        strings.joinStr(arr: strings.split(v: "a,b,,c,", t: ","), v: "-") → a-b--c-
        strings.replace(v: "aXbXc", t: "X", u: "", i: 1) → abXc
        strings.substring(v: strings.toUpper(v: "eurusd"), start: 3, end: 99) → USD
        strings.trim(v: strings.trimSuffix(v: "..a.b.!", suffix: "!"), cutset: ".") → a.b
        regexp.replaceAllString(r: /(\\w+)-(\\w+)/, v: "EUR-USD!", t: "$2/$1") → USD/EUR!
        contains(value: 4, set: [1, 2, 3] |> array.filter(fn: (x) => x > 1) |> array.map(fn: (x) => x * 2)) → true
        t = array.from(rows: [{a: 1}, {a: 2}]) ; (t |> findRecord(fn: (key) => true, idx: 1)).a → 2
        t = array.from(rows: [{a: 1}]) ; length(arr: t |> findColumn(fn: (key) => false, column: "a")) → 0
        t = array.from(rows: [{a: 7}]) |> tableFind(fn: (key) => true) ; getColumn(table: t, column: "a")[0] + getRecord(table: t, idx: 0).a → 14
        t = array.from(rows: [{_value: "3"}]) |> toFloat() ; (t |> findRecord(fn: (key) => true, idx: 0))._value / 2.0 → 1.5
        """,
        (code, value) -> assertThat(stringOf(code)).isEqualTo(value));
  }

  @TestFactory
  Stream<DynamicTest> faultsSayWhereAndWhat() {
    return cases(
        """
        x = 1 + 2.0 → line 1, column 7: cannot calculate an int + a float
        x = 1⏎  x = 2 → line 2, column 3: x has a value already
        x = “test" → column 5: “ is a curly quote
        x = (1 → expected ) but found
        x = 1.5h → write 1h30m
        x = 2024-13-01 → column 5: "2024-13-01" is not a time
        x = /(/ → is not a regular expression
        f = (r) => {r with a: 1} → put the record in brackets
        x = length([1]) → column 12: this value has no name
        x = length(ar: [1]) → length() has no parameter "ar"
        x = length(arr: 1) → the argument arr of length() is an int
        x = filter(fn: (r) => true) → filter() needs the argument tables
        f = () => fliter() → To fix: define it first, or use filter.
        f = () => f() → unknown name "f"
        x = holtWinters() → Wick lacks Flux's function holtWinters()
        import "sql" → Wick lacks Flux's package "sql"
        import "maths" → the nearest is math
        x = math.sqr(x: 1.0) → the nearest is sqrt
        x = [1][1] → has no index 1
        x = 1 → the script gives no tables
        csv.from(file: "prices.csv") → cannot read a file or a URL
        option location = timezone.location(name: "Mars") → there is no time zone "Mars"
        ROW⏎ROW → line 2, column 1: two results are named "_result"
        ROW⏎|> map(fn: (r) => ({b: r.a / (r.a - 1)})) → line 2, column 28: cannot divide by zero
        ROW⏎|> map(fn: (r) => ({b: r.a * 1.5})) → line 2, column 28: cannot calculate an int * a float
        ROW⏎|> map(fn: (r) => r.a) → line 2, column 4: fn gives an int
        ROW |> filter(fn: (r) => r.a) → a condition gives an int
        ROW |> filter(fn: (r) => exists (ROW |> yield())) → cannot yield or write
        ROW |> reduce(identity: {s: 0}, fn: (r, accumulator) => ({s: r.b})) → member "s" is null
        """,
        (script, part) ->
            assertThat(failureOf(script.replace("⏎", "\n").replace("ROW", ROW))).contains(part));
  }

  @Test
  void eachYieldAndTheBarePipelineIsAResult() {
    String script =
        """
        a = %s |> yield(name: "a")
        a
        a |> yield(name: "b") |> filter(fn: (r) => true)
        """
            .formatted(ROW);
    assertThat(run(script, SETTINGS).keySet()).containsExactly("a", "b", "_result");
  }

  @Test
  void anEffectRunsOnceWhetherItsStreamIsUnusedOrUsedTwice() {
    List<String> done = new ArrayList<>();
    Builtins builtins = new Builtins();
    Results.register(builtins);
    builtins.define(
        "to",
        "name",
        args -> {
          args.run().addEffect(() -> done.add(args.string("name")));
          return (TableStream) () -> TableCursor.of(List.of());
        });
    String script =
        """
        unused = to(name: "a")
        twice = to(name: "b")
        twice |> yield(name: "x")
        twice |> yield(name: "y")
        to(name: "c")
        to(name: "d")
        """;
    Map<String, TableStream> results = Interpreter.run(Program.parse(script), builtins, SETTINGS);
    csv(results, CsvDialect.PLAIN);
    assertThat(done).containsExactly("a", "b", "c", "d");
    assertThat(results.keySet()).containsExactly("x", "y", "to2", "to3");
  }

  @Test
  void givenOptionsAreInSight() {
    RunSettings settings = SETTINGS.withOptions(Map.of("v", new FluxRecord(Map.of("n", 5L))));
    assertThat(csv(run("array.from(rows: [v])", settings), CsvDialect.PLAIN)).contains(",0,5\r\n");
  }

  @Test
  void theTaskOptionIsReadAndRewrittenWithoutRunningTheScript() {
    Flux script = Flux.parse("x = 1 / 0 // a\noption task = {name: \"a\", offset: -5s} // b\n");
    assertThat(script.taskOption().get("offset")).isEqualTo(FluxDuration.parse("-5s"));

    FluxRecord task = new FluxRecord(Map.of("name", "\"} ${x} \\"));
    Flux changed = script.withTaskOption(task);
    assertThat(changed.taskOption()).isEqualTo(task);
    assertThat(changed.source()).startsWith("x = 1 / 0 // a\noption task = {").endsWith("} // b\n");
    assertThat(Flux.parse("x = 1 // end").withTaskOption(task).taskOption()).isEqualTo(task);
  }

  @Test
  void scriptsThatAreTooLargeOrDeepOrLongAreRefused() {
    assertThat(failureOf(" ".repeat(1 << 20))).contains("more than 1,048,576 characters");
    for (String opening : List.of("(", "[", "-", "not ", "\"${", "() => ", "{a: ", "1 + ")) {
      assertThat(failureOf("x = " + opening.repeat(50_000))).contains("more than 200 levels");
    }
    assertThat(failureOf("f = (g) => g(g: g)\nf(g: f)")).contains("more than 500 deep");
    assertThat(failureOf(chain(ROW, "@ |> filter(fn: (r) => true)", 900))).contains("500 deep");
    assertThat(failureOf(chain("\"ab\"", "@ + @", 40))).contains("a string would have more");
    assertThat(failureOf(chain("[1]", "array.concat(arr: @, v: @)", 40)))
        .contains("an array would");
    assertThat(failureOf(chain("() => 1", "() => @() + @()", 40) + "()")).contains("steps");
    assertThat(failureOf("x = /((a{999}){999}){999}/")).contains("too large");
    assertThat(failureOf("x = /((a?){999}){99}/")).contains("too large");
  }

  @Test
  void thousandsOfAlternativesAreNotTooDeep() {
    assertThat(stringOf("1 == 2 or ".repeat(5_000) + "true")).isEqualTo("true");
    String names = IntStream.range(0, 2_000).mapToObj(n -> "S" + n).collect(joining("|"));
    assertThat(stringOf("\"S1999\" =~ /^(" + names + ")$/")).isEqualTo("true");
  }

  @Test
  void aRunEndsAtItsTimeLimit() {
    RunSettings settings = SETTINGS.withLimits(1 << 20, Duration.ZERO);
    assertThatThrownBy(() -> run(ROW, settings)).hasMessageContaining("ran for more than");
  }

  /// Variables that are each `step` of the one before, and then the last.
  private static String chain(String first, String step, int length) {
    StringBuilder script = new StringBuilder("x0 = " + first);
    for (int index = 1; index <= length; index++) {
      script.append("\nx" + index + " = " + step.replace("@", "x" + (index - 1)));
    }
    return script + "\nx" + length;
  }
}
