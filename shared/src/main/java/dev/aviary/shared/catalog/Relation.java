package dev.aviary.shared.catalog;

/** Anything that a query can name. All kinds share one name space and one sequence of ids. */
public sealed interface Relation permits Table, LogicalView, AnalyticalView {
    long id();

    QualifiedName name();
}
