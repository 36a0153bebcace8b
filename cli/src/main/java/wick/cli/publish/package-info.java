/// Sends rows to a server in many requests that count as one file. Start with [Publisher].
@NullMarked
package wick.cli.publish;

import org.jspecify.annotations.NullMarked;
