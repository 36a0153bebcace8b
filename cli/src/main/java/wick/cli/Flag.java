package wick.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Every flag, with its help. A flag's name is its constant's, as in `--input-tz`.
enum Flag {
  TABLE(Group.TABLE, "NAME", "read this table of the store in place of files"),
  AS_OF(Group.TABLE, "WHEN", "the table at a version or a time: 12, 2024-05-14, -1h"),
  FOLLOW(Group.TABLE, null, "print rows as a server gets them (--url, else $WICK_URL)"),
  EXPLAIN(Group.TABLE, null, "say how much was read"),
  STORE(Group.STORE, "DIR", "the store (default: $WICK_STORE, else ~/.wick)"),

  URL(Group.REMOTE, "URL", "the server, such as http://127.0.0.1:8086"),
  TOKEN(Group.REMOTE, "TOKEN", "its token (default: $WICK_TOKEN, which other users cannot see)"),
  TLS_CA(Group.REMOTE, "FILE", "trust only this PEM certificate, such as a self-signed one"),

  ROLLOVER(Group.PIPELINE, "NAME", "end this pipeline's day now, and show its held rows"),
  INCLUDE_TODAY(Group.PIPELINE, null, "show the rows dated today too"),
  INSTANCE(Group.PIPELINE, "0", "as in Refinery; a pipeline has one instance"),

  REPLACE(Group.LOADING, null, "put each file in place of its symbols' rows over its span"),
  COMMIT_EACH_FILE(Group.LOADING, null, "keep the files that were loaded before a failure"),
  STAMP_TIME(Group.LOADING, null, "give rows with no time column the present time"),

  PARTITION_BY(Group.SETTINGS, "WHAT", "month (default), date, year, none or a column"),
  KEY(Group.SETTINGS, "COLUMNS", "a later row replaces one with this, its time and its symbol"),
  NO_KEY(Group.SETTINGS, null, "take the key away"),
  SYMBOL(Group.SETTINGS, "COLUMN", "the column that is the symbol"),
  TAGS(Group.SETTINGS, "COLUMNS", "other columns that tell series apart, and that summaries keep"),
  NO_APPEND(Group.SETTINGS, null, "undo --append"),

  NAME(Group.TASK, "NAME", "the task's name; these flags set the script's option task"),
  CRON(Group.TASK, "FIELDS", "run at these times in UTC: '*/5 9-17 * * mon-fri'"),
  AT(Group.TASK, "TIME", "the run's now(), in UTC (default: this second)"),

  EVERY(Group.BARS, "LENGTH", "bar length: 250ms, 1s, 5m, 1h, 1d, 1w, 1mo"),
  PRICE(Group.BARS, "COLUMN", "bid, ask, mid or a column (default: price, else bid)"),
  SIZE(Group.BARS, "COLUMN", "the column summed as volume (default: size)"),
  OFFSET(Group.BARS, "LENGTH", "start each day this long after midnight: 17h, 9h30m"),
  LABEL(Group.BARS, "EDGE", "print each bar's start (default) or end"),
  FILL(Group.BARS, "HOW", "empty bars: none (default), previous or null"),
  CLOSED_ONLY(Group.BARS, null, "with --follow, leave out bars that are still forming"),

  SYM(Group.SPAN, "A,B", "only these symbols"),
  FROM(Group.SPAN, "TIME", "from this time on: 2024-05-14, 2024-05-14T09:30, -7d"),
  TO(Group.SPAN, "TIME", "before this time; a bare date includes its whole day"),
  BEFORE(Group.SELECTING, "TIME", "before this time or date"),
  SESSION(Group.SELECTING, "HOURS", "only these trading hours: 09:30-16:00"),
  WHERE(Group.SELECTING, "TEST", "only rows that pass: 'currency=USD', 'size>=100'"),
  BY(Group.SELECTING, "COLUMNS", "columns that stand in place of sym: exchange,sym"),
  LAST(Group.ALONE, null, "only each symbol's last tick at or before --to"),
  ALL(Group.ALONE, null, "every row, symbol or file"),
  TZ(Group.SELECTING, "ZONE", "the zone of the above and of the output (default: UTC)"),

  OUTPUT(Group.OUTPUT, "FILE", "write to a .csv, .json, .jsonl, .arrow or .parquet file"),
  FORMAT(Group.OUTPUT, "NAME", "table, csv, json, jsonl, arrow or parquet"),
  COLUMNS(Group.OUTPUT, "A,B", "only these columns"),
  ORDER(Group.OUTPUT, "BY", "sym (default), or time for one tape"),
  LIMIT(Group.OUTPUT, "ROWS", "only the first rows"),

  INPUT_FORMAT(Group.READING, "NAME", "a vendor's layout, or csv for none"),
  INPUT_COLUMNS(Group.READING, "A,B", "names in order, with _ to leave one out: time,price,size"),
  INPUT_TZ(Group.READING, "ZONE", "the zone of times that carry no offset (default: UTC)"),
  TIME_FORMAT(Group.READING, "FORMAT", "dmy, mdy, ymd, or a pattern: '%d/%m/%Y %H:%M'"),
  TIME_UNIT(Group.READING, "UNIT", "of times that are numbers: s, ms, us, ns or excel"),
  DECIMAL(Group.READING, "MARK", "point or comma"),
  ENCODING(Group.READING, "NAME", "of text with no byte-order mark (default: UTF-8)"),
  SET(Group.READING, "NAME=VALUE", "a column with one value: venue=X, sym=ES, date=2024-05-14"),
  INPUT_EVERY(Group.READING, "LENGTH", "the length of bars in the input"),
  INPUT_LABEL(Group.READING, "EDGE", "whether bars in the input carry their start or end"),

  SKIP_BAD_ROWS(Group.ROWS, null, "go on past bad rows, and keep them in a rejects file"),
  REJECTS(Group.ROWS, "FILE", "that file (default: a new wick-rejects.csv)"),
  APPEND(Group.ROWS, null, "keep rows that another file or the table also has"),

  SEED(Group.SAMPLE, "NUMBER", "the same seed gives the same files"),
  DENSITY(Group.SAMPLE, "TIMES", "ticks, as a multiple of the tutorial's; 100 is like real FX"),

  HEADER(Group.FETCHING, "HEADER", "'Name: value', sent to the URL's own host alone"),
  MATCH(Group.FETCHING, "GLOB", "only files with such a name: '*USD.csv.gz'"),
  RECURSIVE(Group.FETCHING, null, "enter a listing's folders too"),
  CONNECTIONS(Group.FETCHING, "COUNT", "how many files to download at a time (default: 4)"),
  RETRIES(Group.FETCHING, "COUNT", "how often to try a failed request again (default: 5)"),
  TIMEOUT(Group.FETCHING, "SECONDS", "how long a server may stay silent (default: 30)"),
  LIST(Group.LISTING, null, "download nothing; show each file, time, size and link"),

  PORT(Group.SERVING, "NUMBER", "the port (default: 8086; 0 takes a free one)"),
  BIND(Group.SERVING, "ADDRESS", "where to listen (default: 127.0.0.1; 0.0.0.0 is everywhere)"),
  CONFIG(Group.SERVING, "DIR", "a folder with pipelines/*.yaml and tables/*.yaml"),
  TLS_CERT(Group.SERVING, "FILE", "serve HTTPS with this PEM certificate and its chain"),
  TLS_KEY(Group.SERVING, "FILE", "the certificate's private key, in PEM"),
  REPAIR_JOURNAL(Group.SERVING, null, "start without the damaged parts of the journal"),

  ORG(Group.SETUP, "NAME", "the organisation (default: wick)"),
  BUCKET(Group.SETUP, "NAME", "the first bucket (default: default)"),
  PASSWORD(Group.SETUP, "TEXT", "the user's (default: $WICK_PASSWORD, else none)"),
  ADMIN_TOKEN(Group.SETUP, "TOKEN", "the operator's token (default: a random one)"),
  READ(Group.GRANT, "BUCKET", "it may read this bucket, or '*' for all; may be repeated"),
  WRITE(Group.GRANT, "BUCKET", "it may write to this bucket, or '*' for all; may be repeated"),
  TASKS(Group.GRANT, null, "it may have tasks, which run with its rights"),
  OPERATOR(Group.GRANT, null, "it may do everything"),
  EXPIRES(Group.GRANT, "WHEN", "it ends after a time, or at one in UTC: 90d, 2030-01-01"),
  USER(Group.ACCOUNTS, "NAME", "the token's owner (default: the first user, or admin)"),
  RETENTION(Group.ACCOUNTS, "LENGTH", "how long the bucket keeps rows: 1h, 30d, forever"),
  DESCRIPTION(Group.ACCOUNTS, "TEXT", "what it is for"),

  THREADS(Group.GENERAL, "COUNT", "how many to use (default: one a core)"),
  QUIET(Group.GENERAL, null, "show no progress and no notes"),
  DEBUG(Group.GENERAL, null, "show the stack trace of a failure"),
  HELP(Group.GENERAL, null, "show this help");

  /// Flags that commands take together, under one heading.
  enum Group {
    TABLE("Store"),
    STORE("Store"),
    REMOTE("On a server"),
    PIPELINE("Pipelines"),
    LOADING("Loading"),
    SETTINGS("Settings"),
    TASK("Task"),
    BARS("Bars"),
    SPAN("Selecting"),
    SELECTING("Selecting"),
    ALONE("Selecting"),
    OUTPUT("Output"),
    READING("Reading (seldom needed: see wick inspect)"),
    ROWS("Bad and repeated rows"),
    SAMPLE("Sample data"),
    FETCHING("Fetching"),
    LISTING("Fetching"),
    SERVING("Serving"),
    SETUP("Settings"),
    GRANT("Settings"),
    ACCOUNTS("Settings"),
    GENERAL("General");

    final String heading;

    Group(String heading) {
      this.heading = heading;
    }
  }

  final Group group;

  /// What its value is called, or null if it takes none.
  final @Nullable String value;

  final String help;

  Flag(Group group, @Nullable String value, String help) {
    this.group = group;
    this.value = value;
    this.help = help;
  }

  String longName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  @Nullable String shortName() {
    return this == OUTPUT ? "o" : this == HELP ? "h" : this == QUIET ? "q" : null;
  }

  /// The flags that a command takes, in the order that its help lists them.
  static List<Flag> of(Command command) {
    List<Flag> flags = new ArrayList<>();
    for (Flag flag : values()) {
      if (flag.group == Group.GENERAL
          || command.flags().contains(flag.group)
          || command.moreFlags().contains(flag)) {
        flags.add(flag);
      }
    }
    return flags;
  }

  @Override
  public String toString() {
    return "--" + longName();
  }
}
