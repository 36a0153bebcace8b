package wick.flux.eval;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import wick.data.UsageException;
import wick.flux.syntax.FluxException;
import wick.flux.syntax.Position;
import wick.flux.value.Arithmetic;
import wick.flux.value.Comparison;
import wick.flux.value.FluxType;

/// The kinds of [Node] that operators compile to.
final class Nodes {
  private Nodes() {}

  /// Any operation, on boxed values. The list that it is given is reused.
  static Node boxed(
      FluxType type,
      Position at,
      Effort effort,
      List<@Nullable Object> operands,
      Function<List<@Nullable Object>, @Nullable Object> operation) {
    List<@Nullable Object> values = new ArrayList<>(operands);
    Node[] varying = operands.stream().filter(each -> each instanceof Node).toArray(Node[]::new);
    return new Node(type, varying) {
      @Override
      @Nullable Object value(int row) {
        for (int index = 0; index < values.size(); index++) {
          if (operands.get(index) instanceof Node node) {
            values.set(index, node.value(row));
          }
        }
        try {
          effort.pass(1);
          Object result = operation.apply(values);
          isNull = result == null;
          return result;
        } catch (UsageException e) {
          throw new FluxException(at, e);
        }
      }
    };
  }

  static Node floats(Arithmetic operator, Node left, Node right) {
    return new Node(FluxType.FLOAT, left, right) {
      @Override
      double asDouble(int row) {
        double result = operator.onFloats(left.asDouble(row), right.asDouble(row));
        isNull = left.isNull || right.isNull;
        return result;
      }
    };
  }

  static Node ints(Position at, Arithmetic operator, Node left, Node right) {
    return new Node(FluxType.INT, left, right) {
      @Override
      long asLong(int row) {
        long a = left.asLong(row);
        long b = right.asLong(row);
        isNull = left.isNull || right.isNull;
        try {
          return isNull ? 0 : operator.onInts(a, b);
        } catch (UsageException e) {
          throw new FluxException(at, e);
        }
      }
    };
  }

  static Node onFloat(DoubleUnaryOperator function, Node operand) {
    return new Node(FluxType.FLOAT, operand) {
      @Override
      double asDouble(int row) {
        double result = function.applyAsDouble(operand.asDouble(row));
        isNull = operand.isNull;
        return result;
      }
    };
  }

  /// A float or an int, as a float.
  static Node toFloat(Node operand) {
    if (operand.type == FluxType.FLOAT) {
      return operand;
    }
    return new Node(FluxType.FLOAT, operand) {
      @Override
      double asDouble(int row) {
        long value = operand.asLong(row);
        isNull = operand.isNull;
        return (double) value;
      }
    };
  }

  /// For two floats, or two of a type that is a signed long.
  static Node compare(Comparison operator, Node left, Node right) {
    boolean floats = left.type == FluxType.FLOAT;
    return new Node(FluxType.BOOL, left, right) {
      @Override
      long asLong(int row) {
        boolean holds =
            floats
                ? operator.test(left.asDouble(row), right.asDouble(row))
                : operator.test(left.asLong(row), right.asLong(row));
        isNull = left.isNull || right.isNull;
        return holds ? 1 : 0;
      }
    };
  }

  /// See [Expr.Logic].
  static Node logic(boolean decider, Node left, Node right) {
    long decided = decider ? 1 : 0;
    return new Node(FluxType.BOOL, left, right) {
      @Override
      long asLong(int row) {
        if ((left.asLong(row) == decided && !left.isNull)
            || (right.asLong(row) == decided && !right.isNull)) {
          isNull = false;
          return decided;
        }
        isNull = left.isNull || right.isNull;
        return 1 - decided;
      }
    };
  }

  static Node conditional(Node test, Node then, Node otherwise) {
    return new Node(then.type, test, then, otherwise) {
      private Node branch(int row) {
        return test.asLong(row) == 1 && !test.isNull ? then : otherwise;
      }

      @Override
      long asLong(int row) {
        Node branch = branch(row);
        long result = branch.asLong(row);
        isNull = branch.isNull;
        return result;
      }

      @Override
      double asDouble(int row) {
        Node branch = branch(row);
        double result = branch.asDouble(row);
        isNull = branch.isNull;
        return result;
      }

      @Override
      @Nullable Object value(int row) {
        Object result = branch(row).value(row);
        isNull = result == null;
        return result;
      }
    };
  }
}
