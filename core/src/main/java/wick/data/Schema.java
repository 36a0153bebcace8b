package wick.data;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// The columns of a batch, in order.
public record Schema(List<Field> fields) {
  public Schema {
    fields = List.copyOf(fields);
  }

  public static Schema of(Field... fields) {
    return new Schema(List.of(fields));
  }

  public int size() {
    return fields.size();
  }

  public Field field(int index) {
    return fields.get(index);
  }

  /// The position of the column, or -1.
  public int indexOf(String name) {
    for (int index = 0; index < fields.size(); index++) {
      if (fields.get(index).name().equals(name)) {
        return index;
      }
    }
    return -1;
  }

  public boolean has(String name) {
    return indexOf(name) >= 0;
  }

  public Field field(String name) {
    return field(indexOf(name));
  }

  public List<String> names() {
    return fields.stream().map(Field::name).toList();
  }

  /// This schema with `field` in place of the column of that name, or else after the last.
  public Schema with(Field field) {
    List<Field> changed = new ArrayList<>(fields);
    int index = indexOf(field.name());
    if (index < 0) {
      changed.add(field);
    } else {
      changed.set(index, field);
    }
    return new Schema(changed);
  }

  /// The same columns, under the new names of those that have one.
  public Schema renamed(Map<String, String> names) {
    return new Schema(
        fields.stream()
            .map(field -> new Field(names.getOrDefault(field.name(), field.name()), field.type()))
            .toList());
  }

  /// The named columns, in the order named.
  public Schema project(List<String> names) {
    return new Schema(names.stream().map(this::field).toList());
  }
}
