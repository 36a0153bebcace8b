package wick.live;

import wick.store.Snapshot;

/// What a table has been written since a subscriber last asked.
///
/// @param table all of it, with rows that wait for a rollover
/// @param added just the new rows, which are without repeats
/// @param changed just the rows that a key or a later field has changed, as they then were
public record News(Snapshot table, Snapshot added, Snapshot changed) {}
