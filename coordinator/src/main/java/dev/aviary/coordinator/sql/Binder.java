package dev.aviary.coordinator.sql;

import dev.aviary.coordinator.session.Scope;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.catalog.ViewQuery;
import java.time.ZoneId;

/** Resolves the names and types of queries, and caches their plans. Thread-safe. */
public final class Binder {
    public BoundQuery bind(QueryText query, Catalog catalog, Scope scope) {
        throw new UnsupportedOperationException();
    }

    /** The rows of an INSERT: all of the table's columns, in its order and of its types. */
    public BoundQuery bindInsert(Statement.Insert insert, Table table, Catalog catalog, Scope scope) {
        throw new UnsupportedOperationException();
    }

    /** A stored view's query, under the view's column names. */
    public BoundQuery bindView(ViewQuery view, ZoneId zone, Catalog catalog) {
        throw new UnsupportedOperationException();
    }

    /** Binds a view that is about to be created. Refuses parameters, too many column names, and a cycle. */
    public BoundQuery checkDefinition(Statement.ViewDefinition view, Catalog catalog, Scope scope) {
        throw new UnsupportedOperationException();
    }

    /**
     * As {@link #checkDefinition}, and also refuses by name: windows, non-deterministic functions, the reserved
     * suffixes, and a partition column that the view does not have.
     */
    public BoundQuery checkAnalyticalDefinition(Statement.CreateAnalyticalView view, Catalog catalog, Scope scope) {
        throw new UnsupportedOperationException();
    }

    /** Loads Calcite, so that the first query need not. */
    public void warmUp() {
        throw new UnsupportedOperationException();
    }
}
