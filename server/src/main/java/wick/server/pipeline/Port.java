package wick.server.pipeline;

import wick.data.Text;

/// Where one of a pipeline's processes takes kdb+ IPC.
///
/// @param number 0 for any that is free
public record Port(String pipeline, String process, int number) {
  @Override
  public String toString() {
    return "the " + process + " of " + Text.printable(pipeline);
  }
}
