package wick.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DatasetsTest {
  private static final double SCALE = 0.0002;

  @TempDir static Path dir;

  static List<Dataset> shapesOfTheFxSet() {
    return List.of(Quotes.GZIP, Quotes.ONE_FILE, Quotes.QUOTED, Quotes.SHUFFLED);
  }

  static List<Dataset> everyGenerator() {
    return List.of(Quotes.CSV, Quotes.TINY_FILES, Trades.FEW_SYMBOLS, Trades.MANY_SYMBOLS);
  }

  @ParameterizedTest
  @MethodSource("shapesOfTheFxSet")
  void everyShapeHoldsTheSameTicks(Dataset shape) throws IOException {
    Answers.requireSame(ticks(shape), ticks(Quotes.CSV));
  }

  @ParameterizedTest
  @MethodSource("everyGenerator")
  void noSymbolHasTwoTicksAtOneTime(Dataset dataset) throws IOException {
    String file = DuckDb.literal(ticks(dataset));
    assertThat(DuckDb.column("SELECT sym FROM " + file + " GROUP BY sym, time HAVING count(*) > 1"))
        .isEmpty();
  }

  @Test
  void anInterruptedDatasetIsMadeAfresh() throws IOException {
    DataFolder data = new DataFolder(dir, SCALE);
    Dataset failing =
        new Dataset(
            Quotes.THOUSAND_ROWS.name(),
            Layout.QUOTES,
            _ ->
                List.of(folder -> {
                  Files.createFile(folder.resolve("half.csv"));
                  throw new IOException("the disk is full");
                }));
    assertThatThrownBy(() -> data.get(failing)).hasMessage("the disk is full");

    File[] files = data.get(Quotes.THOUSAND_ROWS).toFile().listFiles();
    assertThat(files).singleElement().satisfies(f -> assertThat(f).content().hasLineCount(1_000));
  }

  private static Path ticks(Dataset dataset) throws IOException {
    Path input = new DataFolder(dir, SCALE).glob(dataset);
    Path output = dir.resolve(dataset.name() + ".parquet");
    DuckDb.execute(DuckDbSql.onFiles(new Job.Ticks("parquet"), dataset.layout(), input, output));
    return output;
  }
}
