package wick.data;

/// The end of a bar whose time labels it.
public enum Edge {
  START,
  END
}
