package dev.aviary.shared.catalog;

import java.util.stream.Stream;

/** Anything that a query can name. All kinds share one name space and one sequence of ids. */
public sealed interface Relation permits Table, LogicalView, AnalyticalView {
    long id();

    QualifiedName name();

    /** The files that Aviary keeps for it, which go when it does. */
    Stream<String> warehousePaths();
}
