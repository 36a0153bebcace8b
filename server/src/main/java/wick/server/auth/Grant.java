package wick.server.auth;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What a new token is to be.
///
/// @param user the owner's name; null for the maker's own, or the first user. An unknown one is
///   added.
/// @param expires null for as late as the maker may grant
public record Grant(
    String description,
    @Nullable String user,
    List<Permission> permissions,
    @Nullable Instant expires) {}
