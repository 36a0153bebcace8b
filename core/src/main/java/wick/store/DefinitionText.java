package wick.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import wick.bars.BarShape;
import wick.data.Edge;
import wick.data.Field;
import wick.data.Interval;
import wick.data.Schema;
import wick.data.Type;
import wick.data.Zone;
import wick.store.TableDefinition.Typing;

/// A table's definition as the catalog keeps it: properties, which a later release can add to.
final class DefinitionText {
  private final Properties values = new Properties();

  private DefinitionText() {}

  static String write(TableDefinition definition) {
    DefinitionText text = of(definition.form());
    text.put("layout", definition.form().layout());
    text.putAll("by", definition.by());
    text.put("keyed", definition.key() != null);
    text.putAll("key", requireNonNullElse(definition.key(), List.of()));
    text.put("append", definition.append());
    text.put("declared", definition.declared());
    text.put("written", definition.typing() == Typing.WRITTEN);
    text.put("holds", definition.holds());
    BarShape bars = definition.bars();
    if (bars != null) {
      text.put("bars.length", bars.length());
      text.put("bars.label", bars.label().name());
      text.put("bars.zone", bars.zone().id());
    }
    StringWriter out = new StringWriter();
    try {
      text.values.store(out, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString().lines().filter(line -> !line.startsWith("#")).collect(joining("\n"));
  }

  /// A number that is the same for equal forms, and all but surely differs for others.
  static long signature(TableForm form) {
    byte[] text = new TreeMap<>(of(form).values).toString().getBytes(UTF_8);
    CRC32 high = new CRC32();
    CRC32C low = new CRC32C();
    high.update(text);
    low.update(text);
    return (high.getValue() << 32) | low.getValue();
  }

  private static DefinitionText of(TableForm form) {
    DefinitionText text = new DefinitionText();
    text.putAll("column", form.stored().names());
    text.putAll("type", form.stored().fields().stream().map(field -> field.type().name()).toList());
    text.put("unit", form.timeUnit().name());
    text.put("time", form.time());
    text.put("symbol", form.symbol());
    text.put("price", form.price());
    text.put("size", form.size());
    text.putAll("tag", form.tags());
    text.put("partition", form.partitioning().kind().name());
    text.put("partition.column", form.partitioning().column());
    return text;
  }

  static TableDefinition read(String written) {
    DefinitionText text = new DefinitionText();
    try {
      text.values.load(new StringReader(written));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new TableDefinition(
        text.form(),
        text.all("by"),
        text.isSet("keyed") ? text.all("key") : null,
        text.isSet("append"),
        text.isSet("declared")
            ? Typing.DECLARED
            : text.isSet("written") ? Typing.WRITTEN : Typing.LOADED,
        text.isSet("holds"),
        text.bars());
  }

  private TableForm form() {
    List<Field> fields = new ArrayList<>();
    for (String name : all("column")) {
      fields.add(new Field(name, Type.valueOf(required("type." + fields.size()))));
    }
    return new TableForm(
        new Schema(fields),
        TimeUnit.valueOf(required("unit")),
        values.getProperty("time"),
        values.getProperty("symbol"),
        values.getProperty("price"),
        values.getProperty("size"),
        all("tag"),
        new Partitioning(
            Partitioning.Kind.valueOf(required("partition")), required("partition.column")),
        values.getProperty("layout"));
  }

  private @Nullable BarShape bars() {
    String label = values.getProperty("bars.label");
    String length = values.getProperty("bars.length");
    return label == null
        ? null
        : new BarShape(
            length == null ? null : Interval.parse(length),
            Edge.valueOf(label),
            Zone.of(ZoneId.of(required("bars.zone"))));
  }

  private void put(String name, @Nullable Object value) {
    if (value != null) {
      values.setProperty(name, value.toString());
    }
  }

  private void putAll(String name, List<String> items) {
    for (int index = 0; index < items.size(); index++) {
      put(name + "." + index, items.get(index));
    }
  }

  private List<String> all(String name) {
    List<String> items = new ArrayList<>();
    for (String item; (item = values.getProperty(name + "." + items.size())) != null; ) {
      items.add(item);
    }
    return List.copyOf(items);
  }

  private String required(String name) {
    return requireNonNull(values.getProperty(name), name);
  }

  private boolean isSet(String name) {
    return Boolean.parseBoolean(values.getProperty(name));
  }
}
