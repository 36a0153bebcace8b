package wick.read.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Names;
import wick.data.Schema;
import wick.data.Text;
import wick.data.WickException;

/// Gives a header's columns Wick's names.
public final class Headers {
  /// The name of a date that is joined to a time of day.
  static final String DATE = "date";

  /// The name of a column that is not read.
  static final String SKIPPED = "_";

  /// What each known column may be called, as lower-case letters and digits, the likeliest first.
  private record Role(String name, List<String> spellings) {
    Role(String name, String spellings) {
      this(name, List.of(spellings.split(" ", -1)));
    }
  }

  private static final Role TIME =
      new Role(
          Names.TIME,
          "time timestamp ts datetime tsevent eventtime exchangetime exchangetimestamp transacttime"
              + " tradetime opentime windowstart siptimestamp gmttime localtime utctime timeutc"
              + " timestamputc datetimeutc utc timems timemsc timestampms tsms timestampus tsus"
              + " timestampns tsns epoch epochms unix unixtime unixtimestamp timem starttime dt t");
  private static final Role DAY = new Role(DATE, "date day tradedate dtyyyymmdd");
  private static final Role SYM =
      new Role(
          Names.SYM,
          "sym symbol ticker pair instrument tickersymbol rawsymbol symbolname symbolid symroot"
              + " currencypair ccypair security ric contract instrumentname instrumentid instid"
              + " productid product stock asset coin isin secid securityid tradingsymbol"
              + " stockcode stocksymbol securitycode securityname cusip permno scrip epic tic code name");
  private static final Role PRICE =
      new Role(Names.PRICE, "price last lastprice tradeprice px lastpx tradepx ltp prc");
  private static final Role BID =
      new Role(Names.BID, "bid bidprice bidpx bidpx00 bestbid bestbidprice");
  private static final Role ASK =
      new Role(Names.ASK, "ask askprice askpx askpx00 bestask bestaskprice offer offerprice");
  private static final Role CLOSE = new Role(Names.CLOSE, "close closeprice closelast bidclose c");
  private static final Role EXCHANGE = new Role(Names.EXCHANGE, "exchange");

  private static final List<Role> OF_TICKS =
      List.of(
          PRICE,
          BID,
          ASK,
          new Role(
              Names.SIZE,
              "size qty quantity lastsize lastqty tradesize tradeqty tradevolume shares sz volume vol amount"),
          new Role(
              Names.BID_SIZE,
              "bidsize bsize bidqty bidquantity bidvolume bidamount bidsz bidsz00 bestbidqty"),
          new Role(
              Names.ASK_SIZE,
              "asksize asize askqty askquantity askvolume askamount asksz asksz00 bestaskqty"));
  private static final List<Role> OHLC =
      List.of(
          new Role(Names.OPEN, "open openprice bidopen o"),
          new Role(Names.HIGH, "high highprice bidhigh h"),
          new Role(Names.LOW, "low lowprice bidlow l"),
          CLOSE);
  private static final List<Role> OF_BARS =
      List.of(
          new Role(Names.VOLUME, "volume vol basevolume size qty v"),
          new Role(Names.QUOTE_VOLUME, "quotevolume quoteassetvolume"),
          new Role(Names.VWAP, "vwap"),
          new Role(Names.COUNT, "count trades transactions numberoftrades tradecount"),
          new Role("ask_open", "askopen"),
          new Role("ask_high", "askhigh"),
          new Role("ask_low", "asklow"),
          new Role("ask_close", "askclose"));

  /// The price of a file that has no other.
  private static final Role LONE_PRICE =
      new Role(Names.PRICE, "close closeprice mid midprice rate");

  /// Parts of the names of dates in an instrument's life, which say nothing of when a row was made.
  private static final List<String> LIFE_DATES =
      List.of(
          "expir", "matur", "listing", "listed", "settle", "deliver", "issue", "ipo", "incept",
          "founded");

  private final List<String> header;
  private final List<String> keys;
  private final List<Shape> shapes;
  private final IntPredicate hasClocks;
  private final boolean mayLackTime;
  private final @Nullable String[] names;

  private Headers(
      List<String> header, List<Shape> shapes, IntPredicate hasClocks, boolean mayLackTime) {
    this.header = header;
    this.keys = header.stream().map(Headers::key).toList();
    this.shapes = shapes;
    this.hasClocks = hasClocks;
    this.mayLackTime = mayLackTime;
    this.names = new String[header.size()];
  }

  /// Whether a row names a time and a price.
  static boolean isHeader(List<String> row) {
    List<String> keys = row.stream().map(Headers::key).toList();
    return Stream.of(TIME, DAY).anyMatch(role -> isAmong(role, keys)) && hasAnyPrice(keys);
  }

  /// Whether a row names a symbol.
  static boolean namesSymbol(List<String> row) {
    return isAmong(SYM, row.stream().map(Headers::key).toList());
  }

  /// Which of `names` a file with that header would give the `role` to, such as [Names#PRICE].
  ///
  /// @throws WickException if two of them could equally be some known column
  public static @Nullable String role(String role, List<String> names) {
    List<Shape> unseen = Collections.nCopies(names.size(), Shape.TEXT);
    int cell = new Headers(names, unseen, _ -> false, false).nameAll(Map.of()).indexOf(role);
    return cell < 0 ? null : names.get(cell);
  }

  /// The column of `schema` that a user means by `typed`, in any case or usual spelling.
  public static @Nullable String resolve(String typed, Schema schema) {
    if (schema.has(typed)) {
      return typed;
    }
    String key = Text.lettersAndDigits(typed);
    Stream<String> alike =
        schema.names().stream().filter(name -> Text.lettersAndDigits(name).equals(key));
    Stream<String> byRole =
        Stream.of(List.of(TIME, SYM), OF_TICKS, OHLC, OF_BARS)
            .flatMap(List::stream)
            .filter(role -> role.spellings().contains(key) && schema.has(role.name()))
            .map(Role::name);
    return Stream.concat(alike, byRole).findFirst().orElse(null);
  }

  /// The column that is likeliest to be the ticks' `role`, such as `bid`, going by its name.
  public static @Nullable String withRole(String role, Schema schema) {
    return OF_TICKS.stream()
        .filter(known -> known.name().equals(role))
        .flatMap(known -> known.spellings().stream())
        .flatMap(spelling ->
            schema.names().stream().filter(name -> Text.lettersAndDigits(name).equals(spelling)))
        .findFirst()
        .orElse(null);
  }

  /// A name for each cell. `fixed` gives some of them by their [#key].
  static List<String> name(
      List<String> header, Sample sample, Map<String, String> fixed, Hints hints) {
    IntPredicate hasClocks = cell -> sample.mostly(cell, value -> value.contains(":"));
    return new Headers(header, sample.shapes(), hasClocks, hints.stamp() != null).nameAll(fixed);
  }

  /// A header cell less case, punctuation and a closing remark such as "(UTC)".
  static String key(String cell) {
    return Text.lettersAndDigits(cell.substring(0, remarkStart(cell)));
  }

  /// What a header cell says in its closing brackets, or nothing.
  static String remark(String cell) {
    int start = remarkStart(cell);
    return start == cell.length() ? "" : cell.substring(start + 1, cell.length() - 1).strip();
  }

  private static int remarkStart(String cell) {
    int start =
        cell.endsWith(")") ? cell.lastIndexOf('(') : cell.endsWith("]") ? cell.lastIndexOf('[') : 0;
    return start > 0 ? start : cell.length();
  }

  private static boolean hasAnyPrice(List<String> keys) {
    return Stream.of(PRICE, BID, ASK, CLOSE, LONE_PRICE).anyMatch(role -> isAmong(role, keys));
  }

  private static boolean isAmong(Role role, List<String> keys) {
    return !Collections.disjoint(role.spellings(), keys);
  }

  private List<String> nameAll(Map<String, String> fixed) {
    for (int cell = 0; cell < names.length; cell++) {
      boolean unnamed = keys.get(cell).isEmpty();
      boolean skipped =
          header.get(cell).equals(SKIPPED) || (unnamed && shapes.get(cell) == Shape.EMPTY);
      names[cell] = skipped ? SKIPPED : fixed.get(keys.get(cell));
    }
    nameTime();
    assign(SYM);
    assign(EXCHANGE);
    // Many tick feeds also carry the day's open, high and low.
    boolean priced = Stream.of(PRICE, BID, ASK).anyMatch(role -> isAmong(role, keys));
    if (!priced && OHLC.stream().allMatch(role -> isAmong(role, keys))) {
      OHLC.forEach(this::assign);
      OF_BARS.forEach(this::assign);
    } else {
      OF_TICKS.forEach(this::assign);
      if (!priced) {
        assign(LONE_PRICE);
      }
    }
    return withTheRest();
  }

  private void nameTime() {
    if (isTaken(Names.TIME)) {
      return;
    }
    int named = find(DAY, _ -> true);
    int time = find(TIME, cell -> named >= 0 || shapes.get(cell) != Shape.CLOCK);
    time = time >= 0 ? time : find(TIME, _ -> true);
    // Under names that are not known, a date and a time of day still belong together.
    time = time >= 0 || datesHaveClocks() ? time : only(Shape.CLOCK);
    boolean needsDay = time < 0 || shapes.get(time) == Shape.CLOCK;
    int day = named < 0 && needsDay ? only(Shape.DATE) : named;
    boolean byShapeAlone = named < 0 && !isAmong(TIME, keys);
    if (mayLackTime && byShapeAlone && !datesTheRows(day >= 0 ? day : time)) {
      return;
    }
    if (day >= 0) {
      names[day] = DATE;
    }
    if (time >= 0 || day >= 0) {
      names[time >= 0 ? time : day] = Names.TIME;
    }
  }

  private boolean datesHaveClocks() {
    int dates = shapes.indexOf(Shape.DATE);
    return dates >= 0 && hasClocks.test(dates);
  }

  /// Whether a column of dates or clocks seems to say when each row was, and is no mere attribute.
  private boolean datesTheRows(int cell) {
    return cell >= 0
        && LIFE_DATES.stream().noneMatch(keys.get(cell)::contains)
        && (cell == 0 || hasAnyPrice(keys) || datesHaveClocks());
  }

  /// The one column of this shape, if it is still free; or -1.
  private int only(Shape shape) {
    int cell = shapes.indexOf(shape);
    return cell >= 0 && cell == shapes.lastIndexOf(shape) && names[cell] == null ? cell : -1;
  }

  private void assign(Role role) {
    int cell = isTaken(role.name()) ? -1 : find(role, _ -> true);
    if (cell >= 0) {
      names[cell] = role.name();
    }
  }

  private int find(Role role, IntPredicate suits) {
    for (String spelling : role.spellings()) {
      int cell = keys.indexOf(spelling);
      if (cell >= 0 && names[cell] == null && suits.test(cell)) {
        int twin = keys.lastIndexOf(spelling);
        if (twin != cell) {
          throw new WickException(
              Text.format(
                  "columns %d and %d could both be the %s", cell + 1, twin + 1, role.name()),
              "name each column with --input-columns, using _ for one to leave out");
        }
        return cell;
      }
    }
    return -1;
  }

  private boolean isTaken(String name) {
    return Arrays.asList(names).contains(name);
  }

  /// Other columns keep their words, in lower case so that a file's letter case changes nothing.
  private List<String> withTheRest() {
    Set<String> taken = new HashSet<>(Arrays.asList(names));
    List<String> all = new ArrayList<>();
    for (int cell = 0; cell < names.length; cell++) {
      String name = names[cell];
      if (name == null) {
        String plain =
            keys.get(cell).isEmpty() ? "column_" + (cell + 1) : plainName(header.get(cell));
        name = plain;
        for (int copy = 2; !taken.add(name); copy++) {
          name = plain + "_" + copy;
        }
      }
      all.add(name);
    }
    return all;
  }

  /// The name of a column that `--set` gives.
  static String constantName(String typed) {
    return SYM.spellings().subList(0, 3).contains(key(typed)) ? Names.SYM : plainName(typed);
  }

  private static String plainName(String cell) {
    StringBuilder name = new StringBuilder();
    boolean gap = false;
    for (char c : cell.toLowerCase(Locale.ROOT).toCharArray()) {
      if (Character.isLetterOrDigit(c)) {
        name.append(gap && !name.isEmpty() ? "_" : "").append(c);
      }
      gap = !Character.isLetterOrDigit(c);
    }
    return name.toString();
  }
}
