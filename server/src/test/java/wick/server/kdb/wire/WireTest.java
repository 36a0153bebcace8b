package wick.server.kdb.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wick.server.kdb.wire.Wire.decode;
import static wick.server.kdb.wire.Wire.encode;
import static wick.server.kdb.wire.Wire.framed;
import static wick.server.kdb.wire.Wire.hex;
import static wick.server.kdb.wire.Wire.show;

import com.kx.c;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wick.data.TooLargeException;
import wick.server.kdb.wire.QMessage.Mode;

class WireTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ASYNC | 01000000 31000000 000003000000 f575706400 f57400 000003000000 f400f04a0ff730830a f54100 f7000000000000f83f | (symbol upd;symbol t;(timestamp 757503000000000000;symbol A;float 1.5))
          SYNC | 01010000 3b000000 000002000000 f56765745469636b7300 63 0b0002000000 656e644461746500 69644c69737400 000002000000 f23f220000 f500 | (symbol getTicks;symbols endDate idList!(date 8767;symbol null))
          RESPONSE | 01020000 3d000000 620063 0b0002000000 73796d00 6e00 000002000000 0b0002000000 4100 4200 070002000000 0700000000000000 0000000000000080 | [sym, n](symbols A B;longs 7 null)
          RESPONSE | 01020000 0e000000 807479706500 | Failure[text=type]
          """)
  void knownMessagesDecodeAndEncode(Mode mode, String bytes, String shown) {
    Q value = decode(hex(bytes));
    assertThat(show(value)).isEqualTo(shown);
    assertThat(encode(mode, value)).isEqualTo(hex(bytes));
  }

  @ParameterizedTest
  @CsvSource({
    "6517,avg",
    "661e,wavg",
    "6902000000650f6609,>=",
    "6902000000650f6608,<>",
    "6a6519,",
    "68020000006608fa01000000,",
    "64000a00030000007b787d,",
    "6700,"
  })
  void functionsKeepTheirBytesAndTheKnownOnesHaveNames(String bytes, String name) {
    Q function = decode(framed(hex(bytes)));
    assertThat(QFunctions.nameOf(function)).isEqualTo(name);
    assertThat(encode(Mode.ASYNC, function)).isEqualTo(framed(hex(bytes)));
  }

  @Test
  void aSortedDictionaryIsADictionary() {
    assertThat(show(decode(framed(hex("7f 0b0101000000 6100 050001000000 0080")))))
        .isEqualTo("symbols a!shorts null");
  }

  @Test
  void aKnownCompressedMessageDecodes() {
    Q value =
        decode(
            hex("01000100 26000000 f6070000 00 0a00e80700006161 ff" + "00ff".repeat(7) + "00dd"));
    assertThat(Qs.text(value)).isEqualTo("a".repeat(2024));
  }

  /// The client writes big-endian, and reads what Wick writes back little-endian.
  @Test
  void whatAnotherClientWritesComesBackTheSame() throws Exception {
    RandomValues values = new RandomValues(1);
    int compressed = 0;
    for (int round = 0; round < 1_500; round++) {
      boolean large = round % 50 == 0;
      Object value = large ? values.compressible() : values.value(3);
      byte[] sent = new c().serialize(0, value, large);
      compressed += sent[2];
      Object back = new c().deserialize(encode(Mode.ASYNC, decode(sent)));
      assertThat(
              Arrays.mismatch(
                  new c().serialize(0, back, false), new c().serialize(0, value, false)))
          .as("where round %d differs", round)
          .isEqualTo(-1);
    }
    assertThat(compressed).isGreaterThan(20);
  }

  @Test
  void manySymbolsOfAnyLengthKeepApart() {
    Random random = new Random(2);
    List<String> names =
        Stream.generate(() -> "é".repeat(random.nextInt(9)) + random.nextInt(9_000))
            .limit(150_000)
            .toList();
    Q.Vector back = (Q.Vector) decode(encode(Mode.ASYNC, Qs.symbols(names)));
    assertThat(IntStream.range(0, back.count()).mapToObj(back.values()::get).toList().equals(names))
        .isTrue();
  }

  @Test
  void textThatIsNotUtf8IsLatin1AndAZeroCannotEndASymbolEarly() {
    assertThat(Qs.text(decode(framed(hex("f5 5afc72696368 00"))))).isEqualTo("Zürich");
    assertThat(show(decode(encode(Mode.ASYNC, Qs.symbols(List.of("a\0b", "c"))))))
        .isEqualTo("symbols a b c");
  }

  @ParameterizedTest
  @CsvSource({
    "0700ffffff7f, ends within",
    "0000ffffffff, ends within",
    "f90100, ends within",
    "f56162, has no end",
    "030000000000, no type 3",
    "650000, goes on after",
    "63 0b0001000000 6100 000000000000, one length",
    "620063 0b0002000000 61006200 000002000000 010001000000 01 010000000000, one length",
    "6200 6500, named columns",
    "6400 6500, no source"
  })
  void aMalformedValueIsRefused(String bytes, String reason) {
    assertThatThrownBy(() -> decode(framed(hex(bytes))))
        .isInstanceOf(MalformedException.class)
        .hasMessageContaining(reason);
  }

  @ParameterizedTest
  @CsvSource({
    "02000000 0a000000 6500, no header",
    "01030000 0a000000 6500, no header",
    "01000000 08000000, length 8",
    "01000000 ffffffff, length -1",
    "01000100 0e000000 00000004 0000, too short for its stated length",
    "01000100 0e000000 20000000 0000, ends early",
    "01000100 0f000000 20000000 010000, outside itself",
    "01000100 11000000 20000000 04 6161 00ff, outside itself"
  })
  void aMalformedFrameIsRefused(String bytes, String reason) {
    assertThatThrownBy(() -> decode(hex(bytes)))
        .isInstanceOf(MalformedException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void nestingSizeAndMemoryAreLimited() {
    assertThat(decode(framed(hex("000001000000".repeat(32) + "6500")))).isInstanceOf(Q.Mixed.class);
    assertThatThrownBy(() -> decode(framed(hex("000001000000".repeat(33) + "6500"))))
        .hasMessageContaining("nested");
    assertThatThrownBy(() -> decode(hex("01000100 0e000000 01000004 0000")))
        .isInstanceOf(TooLargeException.class);
    byte[] manyItems = Arrays.copyOf(hex("0000 00005000"), 6 + (10 << 20));
    assertThatThrownBy(() -> decode(framed(manyItems))).hasMessageContaining("MiB of memory");
  }
}
