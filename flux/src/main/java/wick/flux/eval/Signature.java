package wick.flux.eval;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.UsageException;

/// The parameters of a function.
record Signature(List<String> parameters, Set<String> optional, @Nullable String pipe) {
  /// Reads `<-tables, fn, onEmpty?`.
  static Signature parse(String text) {
    List<String> parameters = new ArrayList<>();
    Set<String> optional = new HashSet<>();
    String pipe = null;
    for (String part : text.isEmpty() ? new String[0] : text.split(",", -1)) {
      String name = part.replace("<-", "").replace("?", "").strip();
      parameters.add(name);
      pipe = part.contains("<-") ? name : pipe;
      if (part.endsWith("?")) {
        optional.add(name);
      }
    }
    return new Signature(parameters, optional, pipe);
  }

  void check(String function, Set<String> given) {
    for (String name : given) {
      if (!parameters.contains(name)) {
        throw new UsageException(
            function + " has no parameter " + Text.quote(name),
            parameters.isEmpty() ? "give it none" : "use " + String.join(", ", parameters));
      }
    }
    for (String name : parameters) {
      if (!given.contains(name) && !optional.contains(name)) {
        throw new UsageException(
            function + " needs the argument " + name,
            name.equals(pipe) ? "pipe it in with |>" : "add " + name + ": and a value");
      }
    }
  }
}
