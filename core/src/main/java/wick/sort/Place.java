package wick.sort;

/// A place in the sort order, ties aside.
public record Place(int symbol, long time) {}
