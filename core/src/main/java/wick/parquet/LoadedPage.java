package wick.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import wick.data.Type;

/// The data page or the dictionary that a column used last, since the next read often wants it too.
final class LoadedPage {
  private final PageLoader loader;
  private final PlainValues values = new PlainValues();
  private ByteBuffer body = ByteBuffer.allocate(0);
  private @Nullable PageTable table;
  private int entry;
  private boolean isParsed;

  LoadedPage(PageLoader loader) {
    this.loader = loader;
  }

  /// Gives the body of an entry, at its start.
  ByteBuffer moveTo(FileBytes file, PageTable wantedTable, int wantedEntry) throws IOException {
    if (!wantedTable.equals(table) || wantedEntry != entry) {
      body = loader.load(file, wantedTable, wantedEntry, body);
      table = wantedTable;
      entry = wantedEntry;
      isParsed = false;
    }
    return body.rewind();
  }

  /// What is left of the body, as values in the PLAIN encoding.
  PlainValues rest(Type type) {
    if (!isParsed) {
      values.parse(body, type);
      isParsed = true;
    }
    return values;
  }
}
