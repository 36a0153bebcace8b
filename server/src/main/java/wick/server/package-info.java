/// `wick serve`: live writes and queries over HTTP, on a store that other processes may use too.
@NullMarked
package wick.server;

import org.jspecify.annotations.NullMarked;
