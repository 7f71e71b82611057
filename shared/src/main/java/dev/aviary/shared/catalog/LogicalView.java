package dev.aviary.shared.catalog;

import java.util.stream.Stream;

/** A named query that stores nothing. */
public record LogicalView(long id, QualifiedName name, ViewQuery query) implements Relation {
    @Override
    public Stream<String> warehousePaths() {
        return Stream.empty();
    }
}
