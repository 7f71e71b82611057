package dev.aviary.shared.plan;

import org.jspecify.annotations.Nullable;

/** What a {@link Plan.Read} reads. */
public sealed interface Source {
    long tableId();

    /**
     * A table's rows. A column's index is its id.
     *
     * @param except leave out the files that this view's states cover
     */
    record Rows(long tableId, @Nullable ViewKey except) implements Source {}

    /**
     * The states that a view holds for the table's current files. The columns are the layout's, then the table's
     * partition columns.
     *
     * <p>Rows that agree on every key and partition column that the read uses may arrive already merged.
     */
    record States(long tableId, ViewKey view, StateLayout layout) implements Source {}

    /** A view, and the fingerprint that its states must bear to count. */
    record ViewKey(long viewId, String definition) {}
}
