package wick.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static wick.cli.Run.wick;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DamagedArchivesTest extends WithFolder {
  private static final String ROWS = trades("ACME", 2000);
  private static final String TICKS = HEADER + ROWS;

  /// With this beside them, archives are inflated whole by libdeflate and not streamed by the JDK.
  private static Path ballast;

  @BeforeAll
  static void writeBallast(@TempDir Path folder) throws IOException {
    String row = "2020-01-01T00:00:00Z,BALLAST,1,1" + " ".repeat(1000) + "\n";
    ballast = Files.writeString(folder.resolve("ballast.csv"), HEADER + row.repeat(9000));
  }

  private Run read(byte[] archive, boolean largeJob, Object... flags) {
    List<Object> arguments = new ArrayList<>(List.of("ticks --sym ACME", file("archive", archive)));
    arguments.addAll(largeJob ? List.of(ballast) : List.of());
    arguments.addAll(List.of(flags));
    return wick(arguments.toArray());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void soundArchivesAreReadWhole(boolean largeJob) {
    byte[] member = Packing.GZIP.pack(TICKS);

    assertThat(read(Packing.ZIP.pack(TICKS), largeJob).result()).isEqualTo(TICKS);
    assertThat(read(member, largeJob).result()).isEqualTo(TICKS);
    // Equal members have equal trailers, so the first alone would pass the last one's check.
    assertThat(read(Packing.joined(member, member), largeJob).rows()).hasSize(4000);
    assertThat(read(Packing.joined(member, Packing.GZIP.pack(ROWS + ROWS)), largeJob).rows())
        .hasSize(6000);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWrongCrcIsRefused(boolean largeJob) {
    byte[] gzip = Packing.GZIP.pack(TICKS);
    byte[] zip = Packing.ZIP.pack(TICKS);
    int directory = new String(zip, ISO_8859_1).lastIndexOf("PK\001\002");

    read(flipped(gzip, gzip.length - 8), largeJob).refused("archive", "corrupt", "again");
    read(flipped(zip, directory + 16), largeJob).refused("archive!ticks.csv", "CRC");
  }

  @ParameterizedTest
  @CsvSource({
    "ZIP,false",
    "ZIP,true",
    "GZIP,false",
    "GZIP,true",
    "ZSTD,false",
    "BZIP2,false",
    "XZ,false"
  })
  void damageIsNeverSkippedAsBadRowsAndLeavesNoOutput(Packing packing, boolean largeJob) {
    byte[] whole = packing.pack(TICKS);
    List<byte[]> damaged =
        List.of(
            Arrays.copyOf(whole, 12),
            Arrays.copyOf(whole, whole.length / 2),
            Arrays.copyOf(whole, whole.length - 1),
            flipped(whole, whole.length / 2));

    for (byte[] archive : damaged) {
      read(archive, largeJob).refused("the archive is cut");
      read(archive, largeJob, "--skip-bad-rows -o", dir.resolve("out.csv"))
          .refused("the archive is cut");
      assertThat(dir.toFile().list()).containsExactly("archive");
    }
  }

  @ParameterizedTest
  @EnumSource
  void noFlippedByteGivesWrongTicksOrACrash(Packing packing) {
    String ticks = HEADER + trades("ACME", 3);
    byte[] whole = packing.pack(ticks);

    for (int at = 0; at < whole.length; at++) {
      Run run = read(flipped(whole, at), false);
      if (run.status() == 0) {
        assertThat(run.out()).as("byte %d", at).isEqualTo(ticks);
      } else {
        run.refused("archive");
      }
    }
  }

  @Test
  void aCutParquetFileIsRefused() throws IOException {
    Path parquet = dir.resolve("a.parquet");
    wick("ticks", file("a.csv", TICKS), "-o", parquet).result();
    byte[] whole = Files.readAllBytes(parquet);

    read(Arrays.copyOf(whole, whole.length / 2), false).refused("archive", "Parquet");
  }

  private static byte[] flipped(byte[] bytes, int at) {
    byte[] copy = bytes.clone();
    copy[at] ^= 0x55;
    return copy;
  }
}
