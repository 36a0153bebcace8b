package wick.flux.eval;

import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.flux.value.FluxType;

/// A compiled expression that varies with the row, and has one type.
///
/// Floats are read with [#asDouble], strings with [#value], and the rest with [#asLong]. Each of
/// the three sets [#isNull], so that no number has to be boxed.
abstract class Node {
  final FluxType type;

  /// How many nodes one evaluation may visit.
  final long weight;

  boolean isNull;

  Node(FluxType type, Node... operands) {
    this.type = type;
    long sum = 1;
    for (Node operand : operands) {
      sum += operand.weight;
    }
    this.weight = sum;
  }

  long asLong(int row) {
    Object value = value(row);
    return value == null ? 0 : FluxType.bits(value);
  }

  double asDouble(int row) {
    Object value = value(row);
    return value == null ? 0 : (Double) value;
  }

  /// A subclass overrides this, or else the method for its type.
  @Nullable Object value(int row) {
    Object value = type == FluxType.FLOAT ? asDouble(row) : type.ofBits(asLong(row));
    return isNull ? null : value;
  }

  /// A node that holds a value until it is given another: a constant, or part of an accumulator.
  static final class Slot extends Node {
    private long bits;
    private double number;
    private @Nullable Object text;

    Slot(FluxType type, @Nullable Object value) {
      super(type);
      isNull = value == null;
      switch (value) {
        case null -> {}
        case Double given -> number = given;
        case String given -> text = given;
        default -> bits = FluxType.bits(value);
      }
    }

    void load(Node source, int row) {
      if (type == FluxType.FLOAT) {
        number = source.asDouble(row);
      } else if (type == FluxType.STRING) {
        text = source.value(row);
      } else {
        bits = source.asLong(row);
      }
      isNull = source.isNull;
    }

    void copy(Slot other) {
      bits = other.bits;
      number = other.number;
      text = other.text;
    }

    @Override
    long asLong(int row) {
      return bits;
    }

    @Override
    double asDouble(int row) {
      return number;
    }

    @Override
    @Nullable Object value(int row) {
      return type == FluxType.STRING ? text : super.value(row);
    }
  }

  /// A column of the current batch.
  static final class Cell extends Node {
    final int index;
    private Column column = new LongColumn();
    private long[] longs = {};
    private double[] doubles = {};

    Cell(FluxType type, int index) {
      super(type);
      this.index = index;
    }

    void moveTo(Batch batch) {
      column = batch.column(index);
      longs = column instanceof LongColumn values ? values.values() : longs;
      doubles = column instanceof DoubleColumn values ? values.values() : doubles;
    }

    @Override
    long asLong(int row) {
      isNull = longs[row] == LongColumn.NULL;
      return longs[row];
    }

    @Override
    double asDouble(int row) {
      isNull = Double.isNaN(doubles[row]);
      return doubles[row];
    }

    @Override
    @Nullable Object value(int row) {
      isNull = column.isNull(row);
      return type.get(column, row);
    }
  }
}
