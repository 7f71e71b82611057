package dev.aviary.shared.catalog;

/** The name of a table or view, in the letter case that it was given. Names match in any case. */
public record QualifiedName(String database, String name) {
    /** The form in which names are compared. */
    public QualifiedName folded() {
        return new QualifiedName(Catalog.fold(database), Catalog.fold(name));
    }

    @Override
    public String toString() {
        return database + "." + name;
    }
}
