package wick.server.gateway;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.server.auth.Caller;
import wick.server.auth.Denial;
import wick.store.TableName;

/// Who waits for an answer.
///
/// @param timeout lowers the time limit, if it is not null
/// @param hasLeft is asked now and then, from any thread
public record Asker(Caller caller, @Nullable Duration timeout, BooleanSupplier hasLeft) {
  /// The same refusal whether or not the table exists.
  void requireRead(TableName table) {
    if (!caller.mayRead(table.bucket())) {
      throw new Denial(
          Denial.Kind.FORBIDDEN,
          "this token may not read the bucket " + Text.quote(table.bucket()),
          "use one that may");
    }
  }
}
