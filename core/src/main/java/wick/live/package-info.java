/// The one live path: check a write, journal it, show it to readers, and flush it to files.
///
/// The journal has writes as they came. The rules for repeats and keys are applied when they are
/// read or flushed, by the same code, so a write waits for nothing but its checks and the disk. A
/// reader settles them into files in memory, and a flush into files on disk.
///
/// Start with [Live] for writing, and with [Tails] for reading.
@NullMarked
package wick.live;

import org.jspecify.annotations.NullMarked;
