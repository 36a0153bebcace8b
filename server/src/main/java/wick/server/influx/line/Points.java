package wick.server.influx.line;

import java.util.List;
import wick.live.Write;

/// The lines of a request, as rows. The batches are the parser's, and last until its next request.
///
/// @param writes one for each measurement, in order of appearance
/// @param dropped lines that are well formed, but that no table could hold
/// @param reason why the first of those was dropped, or empty
public record Points(List<Write> writes, long dropped, String reason) {}
