package wick.parquet;

import static java.util.Objects.requireNonNullElse;

import dev.hardwood.Validity;
import dev.hardwood.reader.BinaryDictionary;
import dev.hardwood.reader.ColumnReader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import wick.data.Dictionary;
import wick.data.SymbolColumn;
import wick.data.TextColumn;

/// Decodes a column as symbols. Where the file has a dictionary, each entry is looked up once.
final class SymbolDecoder implements Decoder {
  private static final int UNSEEN = -1;

  private final Decoder asText;
  private final boolean isString;
  private final Dictionary symbols;
  private @Nullable BinaryDictionary entries;
  private int[] codeOfEntry = {};

  SymbolDecoder(Decoder asText, boolean isString, Dictionary symbols) {
    this.asText = asText;
    this.isString = isString;
    this.symbols = symbols;
  }

  @Override
  public SymbolColumn decode(ColumnReader reader) {
    int[] codes = new int[reader.getRecordCount()];
    BinaryDictionary dictionary = isString ? reader.getBinaryDictionary() : null;
    if (dictionary == null) {
      codeText((TextColumn) asText.decode(reader), codes);
    } else {
      codeEntries(reader, dictionary, codes);
    }
    return new SymbolColumn(symbols, codes);
  }

  private void codeEntries(ColumnReader reader, BinaryDictionary dictionary, int[] codes) {
    if (!dictionary.equals(entries)) {
      entries = dictionary;
      codeOfEntry = new int[dictionary.size()];
      Arrays.fill(codeOfEntry, UNSEEN);
    }
    int[] ids = reader.getDictionaryIds();
    Validity validity = reader.getLeafValidity();
    for (int row = 0; row < codes.length; row++) {
      if (validity.isNotNull(row)) {
        // Only on first use: pandas also lists categories that no row has.
        if (codeOfEntry[ids[row]] == UNSEEN) {
          codeOfEntry[ids[row]] = symbols.code(dictionary.getString(ids[row]));
        }
        codes[row] = codeOfEntry[ids[row]];
      }
    }
  }

  private void codeText(TextColumn text, int[] codes) {
    for (int row = 0; row < codes.length; row++) {
      codes[row] =
          row > 0 && isSame(text, row - 1, row)
              ? codes[row - 1]
              : symbols.code(requireNonNullElse(text.get(row), ""));
    }
  }

  private static boolean isSame(TextColumn text, int row, int other) {
    byte[] bytes = text.bytes();
    return Arrays.equals(
        bytes, text.start(row), text.end(row), bytes, text.start(other), text.end(other));
  }
}
