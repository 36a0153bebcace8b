package wick.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static wick.cli.Run.wick;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/// The store as a folder: who may read it, and what happens when it is damaged or moved.
class StoreFolderTest extends WithStore {
  private static final String MAY = trades("ACME", 5_000);
  private static final String JUNE = "2024-06-01T00:00:00Z,ACME,7,2\n";

  enum Damage {
    MISSING,
    EMPTY,
    CUT_SHORT,
    ONE_BIT;

    void apply(Path file) throws IOException {
      byte[] bytes = Files.readAllBytes(file);
      bytes[bytes.length / 4] ^= 1;
      switch (this) {
        case MISSING -> Files.delete(file);
        case EMPTY -> Files.write(file, new byte[0]);
        case CUT_SHORT -> Files.write(file, Arrays.copyOf(bytes, bytes.length / 8));
        case ONE_BIT -> Files.write(file, bytes);
      }
    }
  }

  @BeforeEach
  void loadTwoMonths() {
    load(HEADER + MAY + JUNE).result();
  }

  /// The path at which Wick itself reads May's ticks.
  private Path may() throws IOException {
    Path link = publicFiles().getFirst();
    for (Path file : filesIn(store().resolve("data"))) {
      if (Files.isSameFile(file, link)) {
        return file;
      }
    }
    throw new AssertionError(link + " is not a link to one of the store's files");
  }

  @Test
  void aStoreAndItsBackupAreForTheirOwnerAlone() throws IOException {
    stored("backup", dir.resolve("copy")).result();

    for (Path folder : List.of(store(), dir.resolve("copy"))) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
          .isEqualTo("rwx------");
    }
  }

  @Test
  void readingMakesNoStore() {
    Path none = dir.resolve("none");

    assertThat(wick("table list --store", none).rows()).isEmpty();
    wick("ticks --table t --store", none).refused(none.toString());

    assertThat(none).doesNotExist();
  }

  @Test
  void verifyDoesNotPassAStoreThatIsNotThere() {
    wick("table verify --store", dir.resolve("mistyped")).refused("mistyped");
  }

  @ParameterizedTest
  @EnumSource
  void aDamagedFileIsNamedAndOtherMonthsStillAnswer(Damage damage) throws IOException {
    Path file = may();
    damage.apply(file);

    ticks("-o", dir.resolve("out.csv")).refused(file.toString());
    Run verify = stored("table verify");

    assertThat(verify.status()).isEqualTo(1);
    assertThat(verify.err()).contains(file.toString());
    assertThat(ticks("--from 2024-06").result()).isEqualTo(HEADER + JUNE);
  }

  @ParameterizedTest
  @EnumSource
  void aDamagedFilesRowsCanBeLoadedAgain(Damage damage) throws IOException {
    damage.apply(may());

    load(HEADER + MAY, "--replace").result();

    assertThat(ticks().result()).isEqualTo(HEADER + MAY + JUNE);
    assertThat(stored("table verify").result()).isEqualTo("t is sound.\n");
    stored("backup", dir.resolve("copy")).result();
  }

  @Test
  void aBackupOfADamagedFileDoesNotPassInSilence() throws IOException {
    Path file = may();
    Damage.ONE_BIT.apply(file);

    assertThat(stored("backup", dir.resolve("copy")).err()).contains(file.toString());
  }

  @Test
  void aMissingFileCanBeCopiedBackFromABackup() throws IOException {
    stored("backup", dir.resolve("copy")).result();
    Path file = may();
    Files.delete(file);

    Files.copy(dir.resolve("copy").resolve(store().relativize(file)), file);

    assertThat(stored("table verify").result()).isEqualTo("t is sound.\n");
  }

  @Test
  void verifyNoticesThatOtherProgramsWouldMissAFile() throws IOException {
    List<Path> before = publicFiles();
    Files.delete(before.getFirst());

    Run verify = stored("table verify");

    assertThat(verify.status() != 0 || publicFiles().equals(before)).as(verify.out()).isTrue();
  }

  @Test
  void aStoreWhoseCatalogIsLostDoesNotPassForAnEmptyOne() throws IOException {
    Files.delete(store().resolve("catalog.db"));

    load(HEADER + days(1, 1)).refused("catalog.db");
  }

  @Test
  void aDamagedCatalogIsNamed() {
    file("store/catalog.db", "not a database".repeat(500));

    ticks().refused("catalog.db");
  }

  @Test
  void aNewerFormatIsRefusedByName() throws SQLException {
    try (Connection catalog =
            DriverManager.getConnection("jdbc:sqlite:" + store().resolve("catalog.db"));
        Statement statement = catalog.createStatement()) {
      statement.execute("PRAGMA user_version = 99");
    }

    for (Run run :
        List.of(
            ticks(),
            load(HEADER + JUNE),
            stored("table list"),
            stored("backup", dir.resolve("copy")))) {
      run.refused("format 99", "newer release");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"my ticks", "a?mode=ro", "100%25#1"})
  void aStoreWorksWhereverItIsMoved(String name) throws IOException {
    Path moved = Files.move(store(), dir.resolve(name));

    wick("load t --store", moved, file("a.csv", HEADER + days(1, 1))).result();

    assertThat(wick("ticks --table t --store", moved).result())
        .isEqualTo(HEADER + days(1, 1) + MAY + JUNE);
  }
}
