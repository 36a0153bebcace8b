package wick.server.kdb.text;

import java.util.List;
import wick.server.kdb.wire.Q;

/// What a message asks for.
public sealed interface Phrase {
  /// A function by its name, with its arguments worked out.
  record Call(String name, List<Q> arguments) implements Phrase {}

  /// Calls whose results make a list.
  record Several(List<Call> calls) implements Phrase {}

  /// Nothing, which clients send to learn that their earlier messages are done with.
  record Barrier() implements Phrase {}
}
