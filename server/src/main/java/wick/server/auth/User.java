package wick.server.auth;

/// The owner of tokens. Rights belong to the tokens, not to the user.
public record User(String id, String name) {}
