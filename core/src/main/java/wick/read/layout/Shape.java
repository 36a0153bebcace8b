package wick.read.layout;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import wick.data.DateOrder;
import wick.data.NumberText;
import wick.data.TimeText;

/// What a cell, or most of a column, looks like.
enum Shape {
  EMPTY,
  NUMBER,
  /// A date, with or without a time of day.
  DATE,
  CLOCK,
  BOOLEAN,
  TEXT;

  static Shape of(String cell) {
    if (NumberText.isNull(cell)) {
      return EMPTY;
    }
    // Times first: 14.05.24 is not a number in groups.
    if (cell.length() >= 6 && !isDigits(cell) && !ordersOf(cell).isEmpty()) {
      return DATE;
    }
    if (NumberText.isNumber(cell)) {
      return NUMBER;
    }
    if (TimeText.isClock(cell)) {
      return CLOCK;
    }
    return cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false") ? BOOLEAN : TEXT;
  }

  /// The commonest shape among the cells that are not empty.
  static Shape ofMost(List<Shape> cells) {
    Shape most = EMPTY;
    int mostCells = 0;
    for (Shape shape : values()) {
      int count = shape == EMPTY ? 0 : Collections.frequency(cells, shape);
      if (count > mostCells) {
        most = shape;
        mostCells = count;
      }
    }
    return most;
  }

  /// The orders in which `cell` is a date.
  static Set<DateOrder> ordersOf(String cell) {
    Set<DateOrder> orders = EnumSet.noneOf(DateOrder.class);
    boolean yearFirst = cell.length() >= 4 && isDigits(cell.substring(0, 4));
    for (DateOrder order : DateOrder.values()) {
      if (TimeText.parse(cell, order) != null) {
        orders.add(order);
      }
      if (yearFirst) {
        return orders.isEmpty() ? orders : EnumSet.allOf(DateOrder.class);
      }
    }
    return orders;
  }

  static boolean isDigits(String cell) {
    for (int at = 0; at < cell.length(); at++) {
      if (cell.charAt(at) < '0' || cell.charAt(at) > '9') {
        return false;
      }
    }
    return !cell.isEmpty();
  }

  boolean isValue() {
    return this == NUMBER || this == DATE || this == CLOCK;
  }
}
