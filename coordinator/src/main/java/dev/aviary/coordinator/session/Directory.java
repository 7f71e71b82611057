package dev.aviary.coordinator.session;

import dev.aviary.shared.catalog.QualifiedName;
import dev.aviary.shared.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a client's schema browser sees. Patterns are those of ILIKE with a backslash to escape; null matches all. */
public interface Directory {
    /** The one catalog, of which each database is a schema. Tools put it before the names that they write. */
    String CATALOG = "aviary";

    enum Kind {
        TABLE,
        EXTERNAL_TABLE,
        VIEW,
        ANALYTICAL_VIEW;

        /** The kind as SQL spells it. */
        public String label() {
            return name().replace('_', ' ');
        }
    }

    record Entry(QualifiedName name, Kind kind) {}

    /**
     * A database's name in the letter case that it was created with.
     *
     * @throws dev.aviary.shared.error.AviaryException if there is none
     */
    String database(String name);

    /** In order of name. */
    List<String> databases(@Nullable String pattern);

    /** In order of database and name. */
    List<Entry> relations(@Nullable String databasePattern, @Nullable String namePattern);

    /** Empty for a relation that is gone, and for a view whose query no longer resolves. */
    List<Field> columns(QualifiedName relation, Scope scope);
}
