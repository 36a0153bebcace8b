package wick.sort;

import wick.data.Spill;

/// Some sorted rows that are kept in a spill, with the places of the first and the last.
record Page(Spill spill, Spill.Page stored, int rows, Keys.Place first, Keys.Place last) {}
