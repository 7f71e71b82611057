package dev.aviary.coordinator.sql;

import dev.aviary.shared.catalog.AnalyticalView;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.LogicalView;
import dev.aviary.shared.catalog.QualifiedName;
import dev.aviary.shared.catalog.Relation;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.util.Collection;
import java.util.List;

/** Finds what a statement names in the catalog. A miss is NOT_FOUND, with its position and a near name. */
public final class Lookup {
    private Lookup() {}

    /** The database's name in the letter case that it was created with. */
    public static String database(Catalog catalog, Name name) {
        String database = catalog.databases().get(Catalog.fold(name.text()));
        if (database == null) {
            throw notFound("Database", name, catalog.databases().values());
        }
        return database;
    }

    /** The full name for a new relation, whose database must exist. */
    public static QualifiedName qualify(Catalog catalog, RelationName name, String currentDatabase) {
        Name database = new Name(name.in(currentDatabase).database(), name.position());
        return new QualifiedName(database(catalog, database), name.name());
    }

    public static Relation relation(Catalog catalog, RelationName name, String currentDatabase) {
        return relation(catalog, name, currentDatabase, Relation.class);
    }

    /** A relation of one kind. One of another kind under that name is an error that says what it is. */
    public static <R extends Relation> R relation(
            Catalog catalog, RelationName name, String currentDatabase, Class<R> kind) {
        QualifiedName qualified = qualify(catalog, name, currentDatabase);
        Relation relation = catalog.find(qualified);
        if (relation == null) {
            String message =
                    "There is no %s named \"%s\"%s".formatted(noun(kind), name, hint(qualified, catalog.all(kind)));
            throw name.position().error(ErrorCode.NOT_FOUND, message);
        }
        if (!kind.isInstance(relation)) {
            String message =
                    "\"%s\" is %s, not %s".formatted(name, withArticle(relation.getClass()), withArticle(kind));
            throw name.position().error(ErrorCode.INVALID_STATEMENT, message);
        }
        return kind.cast(relation);
    }

    /** The error for any name that is not among those known: a column, a setting, an option. */
    public static AviaryException notFound(String what, Name name, Collection<String> known) {
        String message = what + " \"" + name + "\" does not exist" + NearNames.hint(name.text(), known);
        return name.position().error(ErrorCode.NOT_FOUND, message);
    }

    /** Prefers a near name in the same database to the same name in another. */
    private static String hint(QualifiedName missing, List<? extends Relation> relations) {
        List<QualifiedName> names = relations.stream().map(Relation::name).toList();
        String near = NearNames.hint(
                missing.name(),
                names.stream()
                        .filter(name -> name.database().equalsIgnoreCase(missing.database()))
                        .map(QualifiedName::name)
                        .toList());
        if (!near.isEmpty()) {
            return near;
        }
        return names.stream()
                .filter(name -> name.name().equalsIgnoreCase(missing.name()))
                .findFirst()
                .map(name -> ". Did you mean " + name + "?")
                .orElse("");
    }

    private static String withArticle(Class<? extends Relation> kind) {
        return (kind == AnalyticalView.class ? "an " : "a ") + noun(kind);
    }

    private static String noun(Class<? extends Relation> kind) {
        if (kind == Table.class) {
            return "table";
        }
        if (kind == LogicalView.class) {
            return "view";
        }
        return kind == AnalyticalView.class ? "analytical view" : "table or view";
    }
}
