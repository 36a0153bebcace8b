package wick.server.kdb;

import java.lang.System.Logger.Level;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import wick.data.Text;
import wick.data.UsageException;
import wick.server.auth.Caller;
import wick.server.auth.Denial;
import wick.server.kdb.wire.Q;
import wick.server.kdb.wire.QMessage;
import wick.server.kdb.wire.Qs;
import wick.server.pipeline.Port;
import wick.store.TableName;

/// Who is at the other end of a connection, and what its names of tables mean.
final class Client {
  private static final System.Logger LOG = System.getLogger("wick");

  private final Link link;
  private final Commons commons;

  /// The tables of the port's pipeline, by the names in their files.
  private final Map<String, TableName> own = new LinkedHashMap<>();

  private volatile Caller caller;
  private volatile boolean tokenHasEnded;
  private long rejected;

  Client(Link link, Port port, Caller caller, Commons commons) {
    this.link = link;
    this.caller = caller;
    this.commons = commons;
    commons.services().pipelines().tables().stream()
        .filter(table -> table.pipeline().name().equals(port.pipeline()))
        .forEach(table -> own.put(table.schema().name(), table.name()));
  }

  Link link() {
    return link;
  }

  /// With the rights that it had at the last [#renew].
  Caller caller() {
    return caller;
  }

  /// Looks at the token again. Any thread may.
  void renew() {
    Caller now = caller.renewed();
    if (now == null) {
      tokenHasEnded = true;
      throw new Denial(Denial.Kind.FORBIDDEN, "this token has ended", "connect with another");
    }
    caller = now;
  }

  boolean tokenHasEnded() {
    return tokenHasEnded;
  }

  Map<String, TableName> ownTables() {
    return Collections.unmodifiableMap(own);
  }

  /// One of the pipeline's, or else any by its name in the store.
  TableName table(String name) {
    TableName table = own.get(name);
    return table != null ? table : TableName.parse(name);
  }

  static String name(Q value) {
    String name = Qs.text(value);
    if (name == null) {
      throw new UsageException("a name is of type " + Qs.typeOf(value), "give a symbol");
    }
    return name;
  }

  static Denial forbidden(String action, TableName table) {
    return new Denial(
        Denial.Kind.FORBIDDEN,
        "this token may not " + action + " the bucket " + Text.quote(table.bucket()),
        "use one that may");
  }

  /// Keeps an async message that has failed. The log tells of the first ten, and then ever fewer.
  void reject(QMessage message, Throwable failure) {
    String reason = commons.explain(failure);
    commons.rejects().add(link.peer(), caller.token().id(), reason, message.bytes());
    if (++rejected <= 10 || Long.bitCount(rejected) == 1) {
      LOG.log(
          Level.WARNING,
          Text.format(
              "rejected an async message, making %,d on %s, all kept in %s: %s",
              rejected, link, RejectsFile.NAME, Text.printable(reason)));
    }
  }
}
