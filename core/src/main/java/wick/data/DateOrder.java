package wick.data;

/// How to read a date that does not start with a four-digit year, such as `04/09/23`.
public enum DateOrder {
  DMY,
  MDY,
  YMD
}
