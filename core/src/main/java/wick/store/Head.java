package wick.store;

/// Where a table stands in the catalog.
///
/// @param version the latest
/// @param published the version that the table's folder shows
/// @param oldest the earliest version whose files are all still kept
/// @param flushed what its files have of the journal
record Head(
    long id,
    TableName name,
    long version,
    long published,
    long oldest,
    boolean dropped,
    Flushed flushed) {}
