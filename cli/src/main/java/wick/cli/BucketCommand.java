package wick.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import wick.data.Field;
import wick.data.Listing;
import wick.data.Text;
import wick.data.Type;
import wick.server.auth.Bucket;
import wick.store.Store;
import wick.store.TableName;

/// `wick bucket`, whose second word says what to do.
enum BucketCommand implements Subcommand {
  CREATE("BUCKET", "Make a bucket", "marketdata --retention 30d"),
  LIST("", "List the buckets", ""),
  SET("BUCKET", "Change a bucket's retention or description", "marketdata --retention forever"),
  DELETE("BUCKET", "Remove a bucket, and drop its tables", "marketdata");

  private final Usage usage;

  BucketCommand(String synopsis, String summary, String example) {
    this.usage = new Usage("bucket", synopsis, summary, example);
  }

  @Override
  public Usage usage() {
    return usage;
  }

  @Override
  public List<Flag.Group> flags() {
    return List.of(Flag.Group.STORE, Flag.Group.REMOTE);
  }

  @Override
  public List<Flag> moreFlags() {
    return switch (this) {
      case CREATE, SET -> List.of(Flag.RETENTION, Flag.DESCRIPTION);
      case LIST -> List.of(Flag.FORMAT);
      case DELETE -> List.of();
    };
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    int count = this == LIST ? 0 : 1;
    List<String> operands = arguments.operands(count, count);
    try (AccountHome home =
        AccountHome.open(
            arguments, terminal, this == CREATE ? StoreFlags::open : StoreFlags::openExisting)) {
      if (this == LIST) {
        Destination.show(list(home.buckets()).rows(), arguments, terminal);
      } else {
        String name = operands.getFirst();
        String outcome = this == DELETE ? delete(home, name) : save(home, name, arguments);
        terminal.print(Text.printable(outcome) + "\n");
      }
    }
  }

  private String save(AccountHome home, String name, Arguments arguments) {
    String description = arguments.text(Flag.DESCRIPTION);
    Duration retention = arguments.value(Flag.RETENTION, Retention::parse);
    if (this == SET && description == null && retention == null) {
      throw arguments.misuse("there is nothing to set");
    }
    AccountHome.Saved saved =
        this == CREATE
            ? home.create(name, requireNonNullElse(description, ""), retention)
            : home.update(home.bucket(name), description, retention);
    Duration kept = saved.bucket().retention();
    return kept == null
        ? "The bucket " + name + " keeps its rows for ever."
        : Text.format(
            "The bucket %s keeps rows for %s. A running server removes older ones%s.",
            name, Retention.text(kept), losses(saved.expiredRows()));
  }

  private static String losses(Map<String, Long> rows) {
    return rows.isEmpty()
        ? ""
        : rows.entrySet().stream()
            .map(table -> Text.count(table.getValue(), "row") + " of " + table.getKey())
            .collect(joining(", ", " for good, starting with ", ""));
  }

  private static String delete(AccountHome home, String name) {
    List<TableName> dropped = home.delete(home.bucket(name));
    return dropped.isEmpty()
        ? "Deleted the bucket " + name + "."
        : Text.format(
            "Deleted the bucket %s and dropped %s. For %d days, wick table restore brings a table back.",
            name,
            Text.some(dropped.stream().map(TableName::toString).toList()),
            Store.RESTORABLE.toDays());
  }

  private static Listing list(List<Bucket> buckets) {
    Listing listing =
        new Listing(
            new Field("bucket", Type.TEXT),
            new Field("id", Type.TEXT),
            new Field("retention", Type.TEXT),
            new Field("description", Type.TEXT));
    for (Bucket bucket : buckets) {
      listing.add(
          bucket.name(), bucket.id(), Retention.text(bucket.retention()), bucket.description());
    }
    return listing;
  }
}
