package dev.aviary.coordinator.statement;

import dev.aviary.coordinator.session.Scope;
import dev.aviary.coordinator.session.Session;
import dev.aviary.coordinator.sql.Binder;
import dev.aviary.coordinator.sql.Lookup;
import dev.aviary.coordinator.sql.RelationName;
import dev.aviary.coordinator.sql.Statement;
import dev.aviary.shared.catalog.AnalyticalView;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.Commits;
import dev.aviary.shared.catalog.LogicalView;
import dev.aviary.shared.catalog.QualifiedName;
import dev.aviary.shared.catalog.Relation;
import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Databases, logical views and DROP, and what every CREATE has in common. The catalog decides between statements that
 * race, so IF EXISTS and IF NOT EXISTS also forgive its refusal.
 */
final class Definitions {
    private final Snapshots snapshots;
    private final Commits commits;
    private final Binder binder;

    Definitions(Snapshots snapshots, Commits commits, Binder binder) {
        this.snapshots = snapshots;
        this.commits = commits;
        this.binder = binder;
    }

    void createDatabase(Statement.CreateDatabase create) {
        commit(new Change.CreateDatabase(create.name().text()), create.ifNotExists() ? ErrorCode.ALREADY_EXISTS : null);
    }

    void dropDatabase(Statement.DropDatabase drop, Session session) {
        String name = drop.ifExists() ? drop.name().text() : Lookup.database(snapshots.latest(), drop.name());
        commit(new Change.DropDatabase(name, drop.cascade()), drop.ifExists() ? ErrorCode.NOT_FOUND : null);
        if (name.equalsIgnoreCase(session.scope().database())) {
            session.use(Catalog.DEFAULT_DATABASE);
        }
    }

    void createView(Statement.CreateView create, Scope scope) {
        create(create.name(), create.ifExists(), scope, (name, replace) -> {
            binder.checkDefinition(create, snapshots.latest(), scope);
            return new Change.CreateLogicalView(name, create.stored(scope.database()), replace);
        });
    }

    void drop(Statement.Drop drop, Scope scope) {
        Catalog catalog = snapshots.latest();
        Relation found = catalog.find(drop.name().in(scope.database()));
        if (found == null && drop.ifExists()) {
            return;
        }
        Relation relation = Lookup.relation(catalog, drop.name(), scope.database());
        Statement.RelationKind kind = switch (relation) {
            case Table _ -> Statement.RelationKind.TABLE;
            case LogicalView _ -> Statement.RelationKind.VIEW;
            case AnalyticalView _ -> Statement.RelationKind.ANALYTICAL_VIEW;
        };
        if (kind != drop.kind()) {
            String message = "\"%s\" is not of the kind %s. To drop it, use DROP %s"
                    .formatted(drop.name(), keywords(drop.kind()), keywords(kind));
            throw drop.name().position().error(ErrorCode.INVALID_STATEMENT, message);
        }
        commit(new Change.DropRelation(relation.id()), drop.ifExists() ? ErrorCode.NOT_FOUND : null);
    }

    /**
     * Creates a relation, unless it exists and is to be kept.
     *
     * @param define makes the change from the full name and whether it replaces, and may take long
     * @return whether it was created
     */
    boolean create(
            RelationName name,
            Statement.IfExists ifExists,
            Scope scope,
            BiFunction<QualifiedName, Boolean, Change> define) {
        return createBy(name, ifExists, scope, (qualified, replace) -> commit(define.apply(qualified, replace)));
    }

    /** As {@link #create}, for a caller that makes the commit itself. */
    boolean createBy(
            RelationName name, Statement.IfExists ifExists, Scope scope, BiConsumer<QualifiedName, Boolean> commit) {
        Catalog catalog = snapshots.latest();
        QualifiedName qualified = Lookup.qualify(catalog, name, scope.database());
        boolean keep = ifExists == Statement.IfExists.KEEP;
        if (keep && catalog.find(qualified) != null) {
            return false;
        }
        return succeeds(
                () -> commit.accept(qualified, ifExists == Statement.IfExists.REPLACE),
                keep ? ErrorCode.ALREADY_EXISTS : null);
    }

    private void commit(Change change) {
        AviaryException.await(commits.commit(List.of(change)));
    }

    private void commit(Change change, @Nullable ErrorCode forgiven) {
        var _ = succeeds(() -> commit(change), forgiven);
    }

    private static boolean succeeds(Runnable commit, @Nullable ErrorCode forgiven) {
        try {
            commit.run();
            return true;
        } catch (AviaryException e) {
            if (e.code() != forgiven) {
                throw e;
            }
            return false;
        }
    }

    private static String keywords(Statement.RelationKind kind) {
        return kind.name().replace('_', ' ');
    }
}
