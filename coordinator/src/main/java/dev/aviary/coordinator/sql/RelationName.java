package dev.aviary.coordinator.sql;

import dev.aviary.shared.catalog.QualifiedName;
import org.jspecify.annotations.Nullable;

/** The name of a table or view as it was written, with or without its database. */
public record RelationName(@Nullable String database, String name, Position position) {
    public QualifiedName in(String currentDatabase) {
        return new QualifiedName(database == null ? currentDatabase : database, name);
    }

    @Override
    public String toString() {
        return database == null ? name : database + "." + name;
    }
}
