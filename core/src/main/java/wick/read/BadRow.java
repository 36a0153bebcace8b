package wick.read;

/// A row that cannot be read, with its line counted from its chunk's first as 0.
record BadRow(int line, String text, String problem, String remedy) {}
