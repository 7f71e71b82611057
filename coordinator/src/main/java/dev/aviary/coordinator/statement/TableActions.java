package dev.aviary.coordinator.statement;

import dev.aviary.coordinator.query.Queries;
import dev.aviary.coordinator.session.Outcome;
import dev.aviary.coordinator.session.Rows;
import dev.aviary.coordinator.session.Scope;
import dev.aviary.coordinator.session.Signature;
import dev.aviary.coordinator.sql.Binder;
import dev.aviary.coordinator.sql.BoundQuery;
import dev.aviary.coordinator.sql.Lookup;
import dev.aviary.coordinator.sql.NearNames;
import dev.aviary.coordinator.sql.QueryText;
import dev.aviary.coordinator.sql.Statement;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.NewFile;
import dev.aviary.shared.catalog.QualifiedName;
import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.function.CallContext;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Aviary's own tables: CREATE TABLE and INSERT. Files are written and synced first, and one commit then names them all. */
final class TableActions {
    /** Other systems' storage hints, which change no answer. Aviary chooses encodings itself and keeps one copy. */
    private static final Set<String> IGNORED_OPTIONS = Set.of(
            "bitmap_columns",
            "bloom_filter_columns",
            "compression",
            "dictionary_encoding_columns",
            "orientation",
            "parquet.compression",
            "replication_allocation",
            "replication_num",
            "storage_format");

    /** How often a table is rebuilt from itself before other sessions' writes to it are reported as a conflict. */
    private static final int MAX_ATTEMPTS = 5;

    private final Snapshots snapshots;
    private final Definitions definitions;
    private final FileCommits commits;
    private final Binder binder;
    private final Queries queries;

    TableActions(Snapshots snapshots, Definitions definitions, FileCommits commits, Binder binder, Queries queries) {
        this.snapshots = snapshots;
        this.definitions = definitions;
        this.commits = commits;
        this.binder = binder;
        this.queries = queries;
    }

    Action create(Statement.CreateTable create, Scope scope) {
        checkOptions(create);
        QueryText query = create.query();
        if (query != null) {
            return createAs(create, query, scope);
        }
        TableShape shape = shape(create, TableShape.fields(create.columns()));
        return Action.command(_ -> definitions.create(
                create.name(), create.ifExists(), scope, (name, replace) -> change(name, shape, List.of(), replace)));
    }

    Action insert(Statement.Insert insert, Scope scope) {
        Catalog latest = snapshots.latest();
        Table table = Lookup.relation(latest, insert.table(), scope.database(), Table.class);
        if (table.external() != null) {
            String message = "\"%s\" is an external table, which Aviary never writes to. Add files to %s instead"
                    .formatted(insert.table(), table.external().location());
            throw insert.table().position().error(ErrorCode.INVALID_STATEMENT, message);
        }
        Function<Catalog, BoundQuery> bind =
                catalog -> binder.bindInsert(insert, catalog.table(table.id()), catalog, scope);
        TableShape shape = new TableShape(table.columns(), table.partitionColumnIds());
        return new Action.Write(new Signature(List.of(), bind.apply(latest).parameters()), (parameters, _) -> {
            List<NewFile> files = write(bind, parameters, scope, shape);
            if (!files.isEmpty()) {
                commits.commit(List.of(new Change.AddFiles(table.id(), files)), files);
            }
            return count(files);
        });
    }

    private Action createAs(Statement.CreateTable create, QueryText query, Scope scope) {
        Function<Catalog, BoundQuery> bind = catalog -> binder.bind(query, catalog, scope);
        BoundQuery resolved = bind.apply(snapshots.latest());
        TableShape shape = shape(create, resolved.fields());
        return new Action.Write(new Signature(List.of(), resolved.parameters()), (parameters, _) -> {
            List<NewFile> files = new ArrayList<>();
            boolean created = definitions.createBy(
                    create.name(),
                    create.ifExists(),
                    scope,
                    (name, replace) -> files.addAll(
                            fill(name, replace, shape, QueryActions.unchanged(resolved, bind), parameters, scope)));
            return created ? count(files) : Outcome.Count.NONE;
        });
    }

    /** Creates a table with a query's rows. If they come from the table that it replaces, no write to that is lost. */
    private List<NewFile> fill(
            QualifiedName name,
            boolean replace,
            TableShape shape,
            Function<Catalog, BoundQuery> bind,
            Rows parameters,
            Scope scope) {
        for (int attempt = 1; ; attempt++) {
            // A trial on the snapshot finds a taken name before the query runs, and not after.
            snapshots.latest().apply(List.of(change(name, shape, List.of(), replace)));
            List<Change> changes = new ArrayList<>();
            // The query may start over at a newer snapshot, and its rows come from the last that it was bound at.
            Function<Catalog, BoundQuery> bindAndNote = catalog -> {
                BoundQuery bound = bind.apply(catalog);
                changes.clear();
                if (catalog.find(name) instanceof Table replaced && reads(bound, replaced)) {
                    changes.add(new Change.RequireUnchanged(replaced.id(), replaced.commits()));
                }
                return bound;
            };
            List<NewFile> files = write(bindAndNote, parameters, scope, shape);
            changes.add(change(name, shape, files, replace));
            try {
                commits.commit(changes, files);
                return files;
            } catch (AviaryException e) {
                if (e.code() != ErrorCode.CONFLICT) {
                    throw e;
                }
                if (attempt == MAX_ATTEMPTS) {
                    String message = "\"%s\" was not replaced: other statements changed it during each of %d attempts"
                            .formatted(name.name(), MAX_ATTEMPTS);
                    throw new AviaryException(e.code(), message, e);
                }
            }
        }
    }

    private static boolean reads(BoundQuery query, Table table) {
        return query.plan().steps().stream()
                .anyMatch(step -> step instanceof Plan.Scan scan && scan.tableId() == table.id());
    }

    private List<NewFile> write(Function<Catalog, BoundQuery> bind, Rows parameters, Scope scope, TableShape shape) {
        if (parameters.size() == 1) {
            return queries.write(bind, parameters.literals(0), scope, shape.columns(), shape.partitionColumnIds());
        }
        CallContext context = new CallContext(scope.settings().timeZone());
        Function<Catalog, BoundQuery> bindAll = bind.andThen(bound -> ParameterRows.expand(bound, parameters, context));
        return queries.write(bindAll, List.of(), scope, shape.columns(), shape.partitionColumnIds());
    }

    private static TableShape shape(Statement.CreateTable create, List<Field> fields) {
        TableShape shape = TableShape.of(fields, create.partitionedBy());
        if (create.query() != null && shape.columns().size() > fields.size()) {
            String message = "The query gives no column \"%s\" to partition by"
                    .formatted(shape.columns().get(fields.size()).name());
            throw create.name().position().error(ErrorCode.NOT_FOUND, message);
        }
        if (shape.partitionColumnIds().size() == shape.columns().size()) {
            throw create.name()
                    .position()
                    .error(ErrorCode.INVALID_STATEMENT, "A table needs a column that it is not partitioned by");
        }
        return shape;
    }

    private static void checkOptions(Statement.CreateTable create) {
        for (String option : create.options().keySet()) {
            if (!IGNORED_OPTIONS.contains(option)) {
                String message = "The table option \"" + option + "\" is not supported";
                throw create.name()
                        .position()
                        .error(ErrorCode.NOT_SUPPORTED, message + NearNames.hint(option, IGNORED_OPTIONS));
            }
        }
    }

    private static Change change(QualifiedName name, TableShape shape, List<NewFile> files, boolean replace) {
        return new Change.CreateTable(
                name, shape.columns(), shape.partitionColumnIds(), null, List.copyOf(files), replace);
    }

    private static Outcome count(List<NewFile> files) {
        return new Outcome.Count(
                files.stream().mapToLong(added -> added.file().rows()).sum());
    }
}
