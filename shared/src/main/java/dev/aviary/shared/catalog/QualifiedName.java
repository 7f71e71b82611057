package dev.aviary.shared.catalog;

/** The name of a table or view, in the letter case that it was given. Names match in any case. */
public record QualifiedName(String database, String name) {
    @Override
    public String toString() {
        return database + "." + name;
    }
}
