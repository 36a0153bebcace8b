package wick.server.influx.line;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.management.ThreadMXBean;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import wick.data.TooLargeException;
import wick.data.UsageException;
import wick.live.Rule;
import wick.live.Write;

class LineParserTest {
  private final LineParser parser = new LineParser();

  static IntStream seeds() {
    Integer only = Integer.getInteger("wick.seed");
    return only != null
        ? IntStream.of(only)
        : IntStream.range(0, 4 * Integer.getInteger("wick.tries", 1));
  }

  @ParameterizedTest(name = "-Dwick.seed={0}")
  @MethodSource("seeds")
  void wholeAndDamagedRequestsGiveWhatTheReferenceParserGives(int seed) {
    RandomLines lines = new RandomLines(new Random(seed * 0x9E3779B97F4A7C15L));
    for (int request = 0; request < 200; request++) {
      Precision precision = RandomLines.precision(request);
      byte[] whole = lines.request(precision);
      assertThat(ReferenceParser.parse(whole, precision)).isNotEqualTo(ReferenceParser.REFUSED);
      for (byte[] body : List.of(whole, lines.damaged(whole), lines.damaged(whole), whole)) {
        assertThat(ReferenceParser.outcome(parser, body, precision))
            .as(() -> new String(body, UTF_8))
            .isEqualTo(ReferenceParser.parse(body, precision));
      }
    }
  }

  @Test
  void decimalsAreCorrectlyRoundedAlsoNextToATie() throws IOException {
    Random random = new Random(1);
    List<String> decimals = new ArrayList<>();
    for (int count = 0; count < 40_000; count++) {
      double below = Math.scalb(1 + random.nextDouble(), random.nextInt(60));
      BigDecimal tie = new BigDecimal(below).add(new BigDecimal(Math.ulp(below) / 2));
      decimals.add(tie.round(new MathContext(15 + random.nextInt(6))).toPlainString());
    }

    Points points = parse(lines(decimals.size(), i -> "m v=" + decimals.get(i)), Precision.NS);

    assertThat(Arrays.copyOf(points.writes().getFirst().rows().doubles("v"), decimals.size()))
        .isEqualTo(decimals.stream().mapToDouble(Double::parseDouble).toArray());
  }

  @Test
  void aMeasurementBecomesTimeThenSortedTagsThenFields() throws IOException {
    Points points =
        parse(
            """
            \uFEFF# saved by an editor\r
            trade,venue=X,symbol=BRK\\ B size=100i,price=412.5 1700000000123\r
            quote bid=1
            trade,symbol=A note="say \\"hi\\"
            twice\\n",odd=t,time=5,size=2.5
            """,
            Precision.MS);

    Write trades = points.writes().getFirst();
    assertThat(points.writes()).extracting(Write::table).hasToString("[b/trade, b/quote]");
    assertThat(trades.rule()).isEqualTo(Rule.POINTS);
    assertThat(trades.stampNanos()).isEqualTo(1_000_000);
    assertThat(trades.rows().schema().names())
        .containsExactly("time", "symbol", "venue", "size", "price", "note", "odd", "size");
    assertThat(trades.rows().row(0))
        .containsExactly(1700000000123000000L, "BRK B", "X", 100L, 412.5, null, null, null);
    assertThat(trades.rows().row(1))
        .containsExactly(null, "A", null, null, null, "say \"hi\"\ntwice\\n", 1L, 2.5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ,a=b v=1 | missing measurement
          m | missing fields
          m,a=b | missing fields
          m,=b v=1 | missing tag key
          m,a v=1 | missing tag value
          m,a= v=1 | missing tag value
          m,a=b=c v=1 | invalid tag format
          m,a=b,a=b v=1 | duplicate tags
          m,_field=b v=1 | cannot use reserved tag key "_field"
          m v | invalid field format
          m v=1, | invalid field format
          m =1 | missing field key
          m v= | missing field value
          m v=1.2.3 | invalid number
          m v=NaN | invalid number
          m v=1.5i | invalid number
          m v=-1u | invalid number
          m v=1e | invalid float
          m v=1e999 | invalid float
          m v=+1 | invalid boolean
          m v=tRUE | invalid boolean
          m v="open | unbalanced quotes
          m v=9223372036854775808i | unable to parse integer 9223372036854775808: strconv.ParseInt: parsing "9223372036854775808": value out of range
          m v=18446744073709551616u | unable to parse unsigned 18446744073709551616: strconv.ParseUint: parsing "18446744073709551616": value out of range
          m v=1 1.5 | bad timestamp
          m v=1 - | strconv.ParseInt: parsing "-": invalid syntax
          m v=1 9223372036854775807 | time outside range -9223372036854775806 - 9223372036854775806
          m v=1 1 2 | point is invalid
          """)
  void aBadLineIsRefusedInInfluxDbsWords(String line, String why) {
    assertThat(refusal("m,a=b v=1\nm v=1i\nm v=t\n" + line))
        .isEqualTo("unable to parse '" + line + "': " + why);
  }

  @Test
  void aRefusalIsShortAndPrintable() {
    assertThat(refusal("bad\n".repeat(1_000)).lines()).hasSize(11).endsWith("and more");
    assertThat(refusal("\033[2J" + "x".repeat(9_000))).hasSizeLessThan(600).contains("\\x1b[2J");
  }

  @Test
  void linesAndKeysHaveLimitsEvenWhenTheirPartsAreKnown() throws IOException {
    String tag = ",a=" + "x".repeat(40_000);
    String field = "f".repeat(30_000) + "=1";
    parse("m" + tag + " v=1\nm " + field, Precision.NS);

    assertThat(refusal("m" + tag + " " + field)).endsWith("max key length exceeded: 70008 > 65535");
    assertThat(refusal("m v=1" + ",v=1".repeat(1 << 20))).endsWith("longer than 4,194,304 bytes");
  }

  @Test
  void whatNoTableCouldHoldIsDroppedAndLeavesNoTrace() throws IOException {
    String longest = "m s=\"" + "\\\\".repeat(1 << 20) + "\"\n";
    Points points =
        parse(
            longest
                + longest.replace("s=\"", "s=\"x")
                + """
                m,a=b new=1,v=9223372036854775808u
                m v=-9223372036854775808i
                m v=1 9223372036854775806
                other time=1
                m wick\\ copy=2i
                """,
            Precision.NS);

    assertThat(points.dropped()).isEqualTo(6);
    assertThat(points.reason())
        .isEqualTo("input field \"s\" on measurement \"m\" is too long, 1048577 > 1048576");
    assertThat(points.writes()).hasSize(1);
    assertThat(points.writes().getFirst().rows().rows()).isEqualTo(1);
    assertThat(points.writes().getFirst().rows().schema().names()).containsExactly("time", "s");
  }

  @Test
  void requestsThatWouldTakeMemoryOutOfStepWithTheirSizeAreRefused() throws IOException {
    String wide = lines(1_500, i -> "m f" + i + "=1");
    String tall = "m v=1\n".repeat(10_000);
    Map.of(
            lines(1_001, i -> "m" + i + " v=1"),
            "more than 1,000 measurements",
            lines(2_001, i -> "m f" + i + "=1"),
            "more than 2,000 tags and fields",
            wide + tall,
            "would have over",
            tall + wide,
            "would have over",
            lines(510_000, i -> "m,a=" + i / 800 + ",b=" + i % 800 + " v=1"),
            "distinct series")
        .forEach((body, why) ->
            assertThatThrownBy(() -> parse(body, Precision.NS))
                .isInstanceOf(TooLargeException.class)
                .hasMessageContaining(why));

    assertThat(parse("m v=2 1", Precision.NS).writes().getFirst().rows().row(0))
        .containsExactly(1L, 2.0);
  }

  @Test
  void knownLinesAllocateNothing() throws IOException {
    IntFunction<String> line =
        i ->
            "t%d,sym=S\\ %d,side=buy p%d=-1.25,size=3i,ok=true,s=\"x\",e=1e-05 1700000000123456000"
                .formatted(i % 2, i % 500, i % 3);
    byte[] body = lines(20_000, line).getBytes(UTF_8);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long allocated = 0;
    for (int pass = 0; pass < 3; pass++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      parser.parse(new ByteArrayInputStream(body), "b", Precision.NS);
      allocated = threads.getCurrentThreadAllocatedBytes() - before;
    }
    assertThat(allocated).isLessThan(20_000);
  }

  @Test
  void aPoolKeepsAParserUntilItHasGrownLarge() throws IOException {
    Parsers parsers = new Parsers();
    parse("m v=1", Precision.NS);
    parsers.giveBack(parser);
    assertThat(parsers.take()).isSameAs(parser);

    parse("m v=1\n".repeat(2_500_000), Precision.NS);
    parsers.giveBack(parser);
    assertThat(parsers.take()).isNotSameAs(parser);
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(joining("\n", "", "\n"));
  }

  private Points parse(String body, Precision precision) throws IOException {
    return parser.parse(new ByteArrayInputStream(body.getBytes(UTF_8)), "b", precision);
  }

  private String refusal(String body) {
    return assertThrows(UsageException.class, () -> parse(body, Precision.NS)).problem();
  }
}
