package wick.read.layout;

/// One thing decided about a file, for `wick inspect`.
public record Decision(String topic, String choice, String reason) {}
