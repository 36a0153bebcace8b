/// The stream model: a [TableStream] is a lazy plan, and opening it gives [FluxTable]s in turn.
///
/// One thread reads an open stream. A batch that has been handed out never changes, so anyone may
/// keep it or share its columns.
@NullMarked
package wick.flux.table;

import org.jspecify.annotations.NullMarked;
