/// Talks to a running `wick serve`. Start with [wick.cli.remote.Client].
@NullMarked
package wick.cli.remote;

import org.jspecify.annotations.NullMarked;
