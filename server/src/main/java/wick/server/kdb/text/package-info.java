/// The little of q's source text that calls of a tickerplant or a gateway need: names, literals,
/// lists and dictionaries. Nothing here runs a function. Start with [QText].
@NullMarked
package wick.server.kdb.text;

import org.jspecify.annotations.NullMarked;
