package dev.aviary.shared.catalog;

/** A named query that stores nothing. */
public record LogicalView(long id, QualifiedName name, ViewQuery query) implements Relation {}
