package dev.aviary.coordinator.sql;

import dev.aviary.coordinator.session.Directory;
import dev.aviary.shared.catalog.QualifiedName;
import dev.aviary.shared.error.ErrorCode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The name of a table or view as it was written, with or without its database. */
public record RelationName(@Nullable String database, String name, Position position) {
    /** From {@code [[aviary.]database.]name}. */
    public static RelationName of(List<String> parts, Position position) {
        int count = parts.size();
        if (count > 3 || (count == 3 && !parts.getFirst().equalsIgnoreCase(Directory.CATALOG))) {
            String message = "\"" + String.join(".", parts) + "\" has too many parts: write database.table";
            throw position.error(ErrorCode.NOT_FOUND, message);
        }
        return new RelationName(count == 1 ? null : parts.get(count - 2), parts.getLast(), position);
    }

    public QualifiedName in(String currentDatabase) {
        return new QualifiedName(database == null ? currentDatabase : database, name);
    }

    @Override
    public String toString() {
        return database == null ? name : database + "." + name;
    }
}
