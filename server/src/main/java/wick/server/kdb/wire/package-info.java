/// q's values, and their bytes in kdb+ IPC. It knows nothing of sockets or tables.
///
/// Both byte orders are read, and little-endian is written. Nothing is allocated for a length that
/// the bytes at hand cannot fill. Start with [Q] and [QMessage].
@NullMarked
package wick.server.kdb.wire;

import org.jspecify.annotations.NullMarked;
