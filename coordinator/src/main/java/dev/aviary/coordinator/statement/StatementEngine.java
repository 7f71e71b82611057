package dev.aviary.coordinator.statement;

import dev.aviary.coordinator.query.Queries;
import dev.aviary.coordinator.refresh.AnalyticalViews;
import dev.aviary.coordinator.session.Directory;
import dev.aviary.coordinator.session.Engine;
import dev.aviary.coordinator.session.Outcome;
import dev.aviary.coordinator.session.Rows;
import dev.aviary.coordinator.session.Scope;
import dev.aviary.coordinator.session.Session;
import dev.aviary.coordinator.session.Signature;
import dev.aviary.coordinator.sql.Binder;
import dev.aviary.coordinator.sql.Statement;
import dev.aviary.coordinator.sql.Statements;
import dev.aviary.coordinator.table.ExternalTables;
import dev.aviary.shared.catalog.Commits;
import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.storage.FileStore;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.util.ArrayList;
import java.util.List;

/** Runs a client's text, which is one statement or a script, and checks what the client sends with it. Thread-safe. */
public final class StatementEngine implements Engine {
    /**
     * What a script that ends in a result is prepared as. Its real columns may depend on what the script first creates,
     * so they are known only once it has run; but a driver that is told of none would never ask for rows.
     */
    private static final Signature SCRIPT_WITH_RESULT =
            new Signature(List.of(new Field("result", DataType.NULL)), List.of());

    private final Dispatcher dispatcher;
    private final Directory directory;

    public StatementEngine(
            Snapshots snapshots,
            Commits commits,
            FileStore files,
            ExternalTables externalTables,
            Binder binder,
            Queries queries,
            AnalyticalViews views) {
        this.directory = new CatalogDirectory(snapshots, binder);
        Definitions definitions = new Definitions(snapshots, commits, binder);
        this.dispatcher = new Dispatcher(
                new QueryActions(snapshots, binder, queries),
                new Listings(snapshots, binder),
                definitions,
                new TableActions(snapshots, definitions, new FileCommits(commits, files), binder, queries),
                new ExternalTableActions(snapshots, definitions, externalTables),
                views);
    }

    @Override
    public Signature prepare(String sql, Scope scope) {
        List<String> script = Statements.split(sql);
        if (script.size() <= 1) {
            return resolve(sql, scope).signature();
        }
        return Dispatcher.returnsRows(parseAll(script).getLast()) ? SCRIPT_WITH_RESULT : Signature.EMPTY;
    }

    @Override
    public Outcome execute(String sql, Rows parameters, Session session) {
        List<String> script = Statements.split(sql);
        if (script.size() <= 1) {
            return executeOne(sql, parameters, session);
        }
        if (!parameters.fields().isEmpty()) {
            throw new AviaryException(ErrorCode.NOT_SUPPORTED, "A script of several statements takes no parameters");
        }
        parseAll(script);
        Outcome outcome = Outcome.Count.NONE;
        for (int i = 0; i < script.size(); i++) {
            try {
                outcome = executeOne(script.get(i), parameters, session);
                if (i < script.size() - 1) {
                    session.discard(outcome);
                }
            } catch (AviaryException e) {
                throw inScript(i, script, e);
            }
        }
        return outcome;
    }

    @Override
    public BatchStream read(Outcome.Read read, Scope scope) {
        if (!(resolve(read.sql(), scope) instanceof Action.Read action)) {
            throw new AviaryException(
                    ErrorCode.INVALID_ARGUMENT, "Only a statement that changes nothing can be fetched");
        }
        QueryActions.checkColumns(read.fields(), action.signature().fields());
        checkParameters(action, read.parameters());
        return action.start().apply(read.parameters().literals(0));
    }

    @Override
    public Directory directory() {
        return directory;
    }

    private Action resolve(String sql, Scope scope) {
        return dispatcher.resolve(Statements.parse(sql), scope);
    }

    private Outcome executeOne(String sql, Rows parameters, Session session) {
        Action asWritten = resolve(sql, session.scope());
        checkParameters(asWritten, parameters);
        String fitted = ParameterTypes.fit(sql, asWritten.signature().parameters(), parameters);
        Action action = fitted.equals(sql) ? asWritten : resolve(fitted, session.scope());
        return switch (action) {
            case Action.Read read -> new Outcome.Read(fitted, read.signature().fields(), parameters);
            case Action.Write write -> write.finish().apply(parameters, session);
        };
    }

    private static void checkParameters(Action action, Rows parameters) {
        int wanted = action.signature().parameters().size();
        int given = parameters.fields().size();
        if (wanted != given) {
            throw new AviaryException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The statement has %d parameter%s, and was given %d"
                            .formatted(wanted, wanted == 1 ? "" : "s", given));
        }
        if (action instanceof Action.Read && parameters.size() != 1) {
            throw new AviaryException(
                    ErrorCode.NOT_SUPPORTED, "A query takes one row of parameters, not " + parameters.size());
        }
    }

    /** Finds a misspelt statement before any has run. */
    private static List<Statement> parseAll(List<String> script) {
        List<Statement> statements = new ArrayList<>();
        for (int i = 0; i < script.size(); i++) {
            try {
                statements.add(Statements.parse(script.get(i)));
            } catch (AviaryException e) {
                throw inScript(i, script, e);
            }
        }
        return statements;
    }

    private static AviaryException inScript(int index, List<String> script, AviaryException failure) {
        String message = "Statement %d of %d: %s".formatted(index + 1, script.size(), failure.getMessage());
        return new AviaryException(failure.code(), message, failure);
    }
}
