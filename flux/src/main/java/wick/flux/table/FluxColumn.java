package wick.flux.table;

import wick.flux.value.FluxType;

/// A column's name and type.
public record FluxColumn(String name, FluxType type) {}
