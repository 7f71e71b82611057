package dev.aviary.coordinator.statement;

import dev.aviary.coordinator.query.Queries;
import dev.aviary.coordinator.session.Scope;
import dev.aviary.coordinator.session.Signature;
import dev.aviary.coordinator.sql.Binder;
import dev.aviary.coordinator.sql.BoundQuery;
import dev.aviary.coordinator.sql.QueryText;
import dev.aviary.coordinator.sql.Statement;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.util.List;
import java.util.function.Function;

/** Queries, and EXPLAIN of them. */
final class QueryActions {
    private static final List<Field> EXPLAIN_FIELDS = List.of(new Field("plan", DataType.VARCHAR));

    private final Snapshots snapshots;
    private final Binder binder;
    private final Queries queries;

    QueryActions(Snapshots snapshots, Binder binder, Queries queries) {
        this.snapshots = snapshots;
        this.binder = binder;
        this.queries = queries;
    }

    /**
     * A run pins a snapshot of its own, which may be newer than the one that the statement was resolved in. This binds
     * again in that one, and makes sure that the query still takes and gives what it did.
     */
    static Function<Catalog, BoundQuery> unchanged(BoundQuery resolved, Function<Catalog, BoundQuery> bind) {
        return catalog -> {
            BoundQuery bound = bind.apply(catalog);
            checkColumns(resolved.fields(), bound.fields());
            return bound;
        };
    }

    static void checkColumns(List<Field> promised, List<Field> actual) {
        if (!promised.equals(actual)) {
            throw new AviaryException(
                    ErrorCode.CONFLICT,
                    "The statement's columns changed before it could run, because a table or view was redefined."
                            + " Execute it again");
        }
    }

    Action query(QueryText query, Scope scope) {
        Function<Catalog, BoundQuery> bind = catalog -> binder.bind(query, catalog, scope);
        BoundQuery resolved = bind.apply(snapshots.latest());
        return new Action.Read(
                new Signature(resolved.fields(), resolved.parameters()),
                parameters -> queries.run(unchanged(resolved, bind), parameters, scope));
    }

    Action explain(Statement.Explain explain, Scope scope) {
        Function<Catalog, BoundQuery> bind = catalog -> binder.bind(explain.query(), catalog, scope);
        List<DataType> parameterTypes = bind.apply(snapshots.latest()).parameters();
        return new Action.Read(new Signature(EXPLAIN_FIELDS, parameterTypes), parameters -> {
            List<String> lines = queries.explain(bind, parameters, scope, explain.analyze());
            return Listings.rows(EXPLAIN_FIELDS, lines.stream(), List::of).stream();
        });
    }
}
