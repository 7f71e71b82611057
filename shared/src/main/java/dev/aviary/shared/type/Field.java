package dev.aviary.shared.type;

/** A named, typed column of a result or a file. Every field may hold NULL. */
public record Field(String name, DataType type) {}
