package wick.server.kdb.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.kx.c;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import wick.data.UsageException;
import wick.server.kdb.text.QText;

/// Any input is read or refused, with no other failure.
///
/// The build runs the seeds alone. `bin/fuzz` lets Jazzer go on from them.
class KdbFuzzTest {
  /// What is decoded can be encoded, and is then a fixed point.
  @MethodSource("values")
  @FuzzTest
  void kdb(byte[] bytes) {
    byte[] message = Wire.framed(bytes);
    if (bytes.length % 2 == 0) {
      ByteBuffer.wrap(message).putInt(0).putInt(message.length);
    }
    Q value;
    try {
      value = Wire.decode(message);
    } catch (MalformedException _) {
      return;
    }
    byte[] once = Wire.encode(QMessage.Mode.ASYNC, value);
    assertThat(Wire.encode(QMessage.Mode.ASYNC, Wire.decode(once))).isEqualTo(once);
  }

  @MethodSource("compressed")
  @FuzzTest
  void kdbzip(byte[] bytes) {
    if (bytes.length >= Decompressor.START) {
      int length = 9 + Math.floorMod(ByteBuffer.wrap(bytes).getInt(8) - 9, 1 << 20);
      try {
        assertThat(Decompressor.expand(bytes, length)).hasSize(length);
      } catch (MalformedException _) {
        // Refused.
      }
    }
  }

  @MethodSource("texts")
  @FuzzTest
  void qtext(byte[] text) {
    try {
      assertThat(QText.parse(new String(text, UTF_8), Instant.EPOCH)).isNotNull();
    } catch (UsageException e) {
      assertThat(e.remedy()).isEqualTo(QText.SUPPORTED);
    }
  }

  static List<byte[]> values() throws IOException {
    RandomValues values = new RandomValues(3);
    List<byte[]> seeds = new ArrayList<>();
    while (seeds.size() < 20) {
      byte[] message = new c().serialize(0, values.value(2), false);
      message =
          message.length % 2 == 0
              ? message
              : Wire.encode(QMessage.Mode.ASYNC, Wire.decode(message));
      seeds.add(Arrays.copyOfRange(message, 8, message.length));
    }
    return seeds;
  }

  static List<byte[]> compressed() throws IOException {
    return List.of(new c().serialize(0, "tick tock ".repeat(300).toCharArray(), true));
  }

  static Stream<byte[]> texts() {
    return Stream.of(
            "getTicks `a`b!(`$\"x\\n\";.z.d-1)",
            "getStats[.[!]flip((`a;(>=;`p;-1.5e3 0N 0Wi));(`b;enlist 09:30:00.250))]",
            "upd[`t;flip `a`b!(2024.01.02D09:30 0Np;01b)]",
            "(.u.sub[`;`];.u `i`L)",
            "f(2024.01m;.z.p+0D00:05;::)")
        .map(text -> text.getBytes(UTF_8));
  }
}
