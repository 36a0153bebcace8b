package wick.server.auth;

import java.time.Instant;

/// The one organisation of a store.
public record Organisation(String id, String name, Instant created) {}
