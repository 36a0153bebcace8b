package wick.bars;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.SymbolColumn;
import wick.data.Type;

/// Gives each row one key for its `--by` columns, and gives the columns back from the keys.
///
/// A key of several columns is their texts joined by a zero, so that keys sort as the columns do.
public final class GroupKeys {
  private final List<String> by;
  private final Dictionary dictionary;
  private final Map<Integer, int[]> parts = new ConcurrentHashMap<>();

  public GroupKeys(List<String> by, Dictionary dictionary) {
    this.by = by;
    this.dictionary = dictionary;
  }

  /// A function for one thread.
  public Function<Batch, SymbolColumn> joiner() {
    if (by.size() == 1) {
      return batch -> batch.symbols(by.getFirst());
    }
    Map<Long, Integer> known = new HashMap<>();
    return batch -> {
      int[] keys = Arrays.copyOf(batch.symbols(by.getFirst()).codes(), batch.rows());
      for (String column : by.subList(1, by.size())) {
        join(keys, batch.symbols(column).codes(), known);
      }
      return new SymbolColumn(dictionary, keys);
    };
  }

  private void join(int[] keys, int[] codes, Map<Long, Integer> known) {
    long lastPair = -1;
    int lastKey = 0;
    for (int row = 0; row < keys.length; row++) {
      // Spread, since a long's own hash would be the same for many pairs of small codes.
      long pair = (long) keys[row] * Integer.MAX_VALUE + codes[row];
      if (pair != lastPair) {
        int left = keys[row];
        int right = codes[row];
        lastKey = known.computeIfAbsent(pair, _ -> keyOf(left, right));
        lastPair = pair;
      }
      keys[row] = lastKey;
    }
  }

  private int keyOf(int left, int right) {
    int key = dictionary.code(dictionary.text(left) + '\0' + dictionary.text(right));
    parts.putIfAbsent(key, new int[] {left, right});
    return key;
  }

  /// A view of `bars` that also has the `--by` columns.
  public Batch split(Batch bars) {
    Batch result = bars;
    int[] keys = Arrays.copyOf(bars.symbols(BarBuilder.KEY).codes(), bars.rows());
    for (int index = by.size() - 1; index > 0; index--) {
      int[] codes = new int[keys.length];
      for (int row = 0; row < keys.length; row++) {
        int[] pair = requireNonNull(parts.get(keys[row]));
        keys[row] = pair[0];
        codes[row] = pair[1];
      }
      result =
          result.with(new Field(by.get(index), Type.SYMBOL), new SymbolColumn(dictionary, codes));
    }
    return result.with(new Field(by.getFirst(), Type.SYMBOL), new SymbolColumn(dictionary, keys));
  }
}
