package wick.read.text;

/// How a text file is cut into rows and cells.
///
/// @param lineEnd a line feed, or a carriage return in a file that has no line feeds
public record Dialect(byte separator, byte lineEnd) {}
