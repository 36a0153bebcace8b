package wick.cli;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import wick.Wick;
import wick.data.Text;
import wick.data.WickException;
import wick.server.auth.Bucket;
import wick.server.auth.Grant;
import wick.server.auth.Token;
import wick.store.TableName;

/// The tokens and buckets that `wick token` and `wick bucket` work on, wherever they are.
interface AccountHome extends AutoCloseable {
  /// A bucket as it now is, and how many rows of each table its retention does not keep.
  record Saved(Bucket bucket, Map<String, Long> expiredRows) {}

  /// The server that the flags name, or else the store that `store` opens.
  static AccountHome open(Arguments arguments, Terminal terminal, Function<Arguments, Wick> store) {
    return ServerFlags.nameAServer(arguments)
        ? new RemoteAccounts(ServerFlags.client(arguments, terminal))
        : new LocalAccounts(store.apply(arguments));
  }

  List<Token> tokens();

  /// Returns the secret.
  String issue(Grant grant);

  /// Returns the id. One who finds a leaked token has no other way to tell it.
  String revoke(String idOrSecret);

  List<Bucket> buckets();

  Saved create(String name, String description, @Nullable Duration retention);

  /// Changes what is not null.
  Saved update(Bucket bucket, @Nullable String description, @Nullable Duration retention);

  /// Returns the tables that were dropped.
  List<TableName> delete(Bucket bucket);

  default Bucket bucket(String name) {
    List<Bucket> all = buckets();
    List<String> names = all.stream().map(Bucket::name).toList();
    if (!names.contains(name)) {
      throw new WickException(
          "there is no bucket " + Text.quote(name),
          "make it with wick bucket create"
              + (names.isEmpty()
                  ? ", or use a token that may read it"
                  : ", or use one of " + String.join(", ", Text.nearest(name, names, 5))));
    }
    return all.get(names.indexOf(name));
  }

  @Override
  void close();
}
