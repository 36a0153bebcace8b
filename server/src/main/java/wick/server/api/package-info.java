/// Wick's own routes, under `/api`. Their parameters are named as the command line's flags are.
@NullMarked
package wick.server.api;

import org.jspecify.annotations.NullMarked;
