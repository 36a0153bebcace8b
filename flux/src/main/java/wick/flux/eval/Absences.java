package wick.flux.eval;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import wick.data.Text;
import wick.data.UsageException;

/// Explains a name that is not there: Wick lacks it, or it needs an import, or it is mistyped.
final class Absences {
  private static final String SEE_LIST = "see docs/flux.md for what Wick has";

  /// The functions that Flux has without an import. Only those that Wick lacks get here.
  private static final List<String> UNIVERSE =
      words(
          """
          bytes chandeMomentumOscillator columns cov covariance cumulativeSum derivative die
          difference display distinct doubleEMA elapsed exponentialMovingAverage highestAverage
          highestCurrent highestMax histogram histogramQuantile holtWinters hourSelection increase
          integral join kaufmansAMA kaufmansER keyValues keys linearBins logarithmicBins
          lowestAverage lowestCurrent lowestMin mode movingAverage pearsonr relativeStrengthIndex
          sample skew stateCount stateDuration stateTracking timeShift timeWeightedAvg
          timedMovingAverage tripleEMA tripleExponentialDerivative wideTo
          """);

  /// The first parts of the paths of Flux's packages.
  private static final List<String> PACKAGES =
      words(
          """
          array bitwise contrib csv date dict experimental generate http influxdata internal
          interpolate join json kafka math pagerduty planner profiler pushbullet regexp runtime
          sampledata slack socket sql strings system testing timezone types universe
          """);

  /// Comparing a longer name with every known one would take too long.
  private static final int COMPARED_CHARACTERS = 40;

  private Absences() {}

  private static List<String> words(String text) {
    return List.of(text.strip().split("\\s+"));
  }

  static UsageException ofName(String name, List<String> variables, Builtins builtins) {
    if (UNIVERSE.contains(name)) {
      return new UsageException("Wick lacks Flux's function " + name + "()", SEE_LIST);
    }
    String unknown = "unknown name " + Text.quote(name);
    if (!builtins.packageAt(name).isEmpty()) {
      String path =
          name.equals("schema") || name.equals("v1") ? "influxdata/influxdb/" + name : name;
      return new UsageException(unknown, "start the script with import \"" + path + "\"");
    } else if (name.equals("v")) {
      return new UsageException(unknown, "a dashboard sets it; elsewhere, add option v = {...}");
    }
    List<String> known = new ArrayList<>(variables);
    known.addAll(builtins.names());
    return new UsageException(unknown, "define it first, or use " + nearest(name, known));
  }

  static UsageException ofMember(String path, String name, Set<String> known) {
    return new UsageException(
        "Wick's package " + Text.quote(path) + " lacks " + Text.quote(name),
        "the nearest is " + nearest(name, known) + "; " + SEE_LIST);
  }

  static UsageException ofPackage(String path) {
    return PACKAGES.contains(path.split("/", -1)[0])
        ? new UsageException("Wick lacks Flux's package " + Text.quote(path), SEE_LIST)
        : new UsageException(
            "unknown package " + Text.quote(path), "the nearest is " + nearest(path, PACKAGES));
  }

  private static String nearest(String typed, Collection<String> known) {
    String start = typed.substring(0, Math.min(typed.length(), COMPARED_CHARACTERS));
    return Text.nearest(start, known, 1).getFirst();
  }
}
