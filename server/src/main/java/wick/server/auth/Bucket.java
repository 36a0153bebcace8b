package wick.server.auth;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/// A group of tables, and the unit that tokens are scoped to.
///
/// @param id is never used again, so a later bucket of the same name is another bucket
/// @param retention how long rows are kept; null for ever
public record Bucket(
    String id,
    String name,
    String description,
    @Nullable Duration retention,
    Instant created,
    Instant updated) {}
