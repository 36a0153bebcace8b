package wick.query;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.Dictionary;
import wick.data.Names;
import wick.data.Resources;
import wick.data.Schema;
import wick.data.Text;
import wick.data.Type;
import wick.data.UsageException;
import wick.read.layout.Headers;

/// The columns of some files or of a table, as one query sees them. `flag` is always where the user
/// named a column.
public interface QuerySource {
  Schema schema();

  /// The dictionary of every symbol column.
  Dictionary symbols();

  Resources resources();

  /// The column that `typed` means.
  default String find(String typed, String flag) {
    return find(schema(), typed, flag);
  }

  /// The same for a column of numbers that no part of the source lacks.
  String numbers(String typed, String flag);

  boolean alwaysHas(String column);

  /// Reads a column as `type` from now on.
  void require(String column, Type type);

  /// Hears that a column is to be compared with text.
  default void expectText(String column) {}

  boolean holdsBars();

  String defaultPrice();

  /// The size that goes with a price unless another is asked for.
  default @Nullable String sizeFor(String price) {
    // MetaTrader's quotes have a column for the size of trades, and leave it empty.
    boolean ofTrades =
        defaultPrice().equals(Names.BID) && schema().has(Names.PRICE) && !price.equals(Names.PRICE);
    return schema().has(Names.SIZE) && !ofTrades ? Names.SIZE : null;
  }

  /// The columns that some names mean, each once.
  default List<String> findAll(List<String> typed, String flag) {
    return typed.stream().map(name -> find(name, flag)).distinct().toList();
  }

  /// The column of `schema` that `typed` means.
  static String find(Schema schema, String typed, String flag) {
    String name = Headers.resolve(typed, schema);
    if (name == null) {
      throw new UsageException(
          "there is no column " + Text.quote(typed) + " for " + flag,
          "use one of " + String.join(", ", Text.nearest(typed, schema.names(), 20)));
    }
    return name;
  }

  /// The columns that `--by` names.
  default List<String> findGroups(List<String> typed) {
    List<String> by = findAll(typed, "--by");
    if (by.contains(Names.TIME)) {
      throw new UsageException("--by cannot take the time", "use --every to group by time");
    }
    return by;
  }

  /// The selection with each column under the name that it has here.
  default Selection resolve(Selection asked) {
    List<Condition> where = new ArrayList<>();
    for (Condition test : asked.where()) {
      where.add(new Condition(find(test.column(), "--where"), test.operator(), test.values()));
      if (test.isAboutText()) {
        expectText(where.getLast().column());
      }
    }
    return new Selection(asked.symbols(), asked.from(), asked.before(), where, asked.session());
  }

  /// The same for a query's selection and groups. It is grouped by `usualBy` unless it says.
  default Query resolve(Query query, List<String> usualBy) {
    List<String> by = query.by().isEmpty() ? usualBy : findGroups(query.by());
    if (query.bars() != null || query.last()) {
      by.forEach(column -> require(column, Type.SYMBOL));
    }
    return new Query(
        resolve(query.selection()),
        query.zone(),
        by,
        query.bars(),
        query.last(),
        query.columns(),
        query.order(),
        query.limit());
  }
}
