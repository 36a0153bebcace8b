package wick.flux.library;

import java.util.function.DoubleBinaryOperator;
import wick.flux.eval.Args;
import wick.flux.eval.Builtins;
import wick.flux.value.Arithmetic;
import wick.flux.value.FluxType;

/// The package `math`.
public final class MathFunctions {
  private MathFunctions() {}

  public static void register(Builtins builtins) {
    builtins.constant("math.pi", Math.PI);
    builtins.constant("math.e", Math.E);
    builtins.constant("math.maxfloat", Double.MAX_VALUE);
    builtins.constant("math.maxint", Long.MAX_VALUE);
    builtins.onFloat("math.abs", Math::abs);
    builtins.onFloat("math.ceil", Math::ceil);
    builtins.onFloat("math.floor", Math::floor);
    builtins.onFloat("math.trunc", MathFunctions::truncate);
    builtins.onFloat("math.round", MathFunctions::round);
    builtins.onFloat("math.roundtoeven", Math::rint);
    builtins.onFloat("math.sqrt", Math::sqrt);
    builtins.onFloat("math.cbrt", Math::cbrt);
    builtins.onFloat("math.exp", Math::exp);
    builtins.onFloat("math.expm1", Math::expm1);
    builtins.onFloat("math.log", Math::log);
    builtins.onFloat("math.log10", Math::log10);
    builtins.onFloat("math.log1p", Math::log1p);
    builtins.onFloat("math.log2", MathFunctions::log2);
    builtins.onFloat("math.sin", Math::sin);
    builtins.onFloat("math.cos", Math::cos);
    builtins.onFloat("math.tan", Math::tan);
    builtins.onFloat("math.atan", Math::atan);
    builtins.onFloat("math.tanh", Math::tanh);
    onPair(builtins, "math.pow", Arithmetic.POWER::onFloats);
    onPair(builtins, "math.mod", Arithmetic.MODULO::onFloats);
    onPair(builtins, "math.mMax", Math::max);
    onPair(builtins, "math.mMin", Math::min);
    builtins.scalar(
        "math.pow10", "n", FluxType.FLOAT, args -> Math.pow(10, (double) args.integer("n")));
    builtins.scalar("math.NaN", "", FluxType.FLOAT, _ -> Double.NaN);
    builtins.scalar(
        "math.mInf",
        "sign",
        FluxType.FLOAT,
        args -> args.integer("sign") < 0 ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
    builtins.scalar("math.isNaN", "f", FluxType.BOOL, args -> Double.isNaN(args.number("f")));
    builtins.scalar("math.isInf", "f, sign", FluxType.BOOL, MathFunctions::isInfinite);
  }

  private static void onPair(Builtins builtins, String name, DoubleBinaryOperator function) {
    builtins.scalar(
        name,
        "x, y",
        FluxType.FLOAT,
        args -> function.applyAsDouble(args.number("x"), args.number("y")));
  }

  private static double truncate(double x) {
    return x < 0 ? Math.ceil(x) : Math.floor(x);
  }

  /// Halves go away from zero.
  private static double round(double x) {
    double whole = truncate(x);
    return Math.abs(x - whole) >= 0.5 ? whole + Math.signum(x) : whole;
  }

  /// Exact for powers of two.
  private static double log2(double x) {
    int exponent = Math.getExponent(x);
    return exponent + Math.log(Math.scalb(x, -exponent)) / Math.log(2);
  }

  private static boolean isInfinite(Args args) {
    double f = args.number("f");
    long sign = args.integer("sign");
    return Double.isInfinite(f) && (sign == 0 || (sign > 0) == (f > 0));
  }
}
