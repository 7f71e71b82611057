package dev.aviary.coordinator.session;

import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.column.BatchStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One client's conversation: who they are, and the database and settings that they have chosen. Thread-safe. */
public final class Session {
    /** The connection option that names the current database. The other options are the settings. */
    public static final String DATABASE_OPTION = "database";

    private final String token;
    private final Engine engine;
    private final Map<String, String> options = new HashMap<>();

    /** What RESET returns to: the server's defaults, under the connection's options. */
    private Settings defaults;

    private volatile Scope scope;

    Session(String token, Scope scope, Engine engine) {
        this.token = token;
        this.scope = scope;
        this.engine = engine;
        this.defaults = scope.settings();
    }

    public static boolean isOption(String name) {
        return name.equalsIgnoreCase(DATABASE_OPTION) || Setting.find(name) != null;
    }

    /** The secret that names this session. */
    public String token() {
        return token;
    }

    public Scope scope() {
        return scope;
    }

    public Directory directory() {
        return engine.directory();
    }

    /** See {@link Engine#prepare}. */
    public Signature prepare(String sql) {
        return engine.prepare(sql, scope);
    }

    /** See {@link Engine#execute}. */
    public Outcome execute(String sql, Rows parameters) {
        return engine.execute(sql, parameters, this);
    }

    /** The rows of an outcome. Closing the stream stops the work behind it. */
    public BatchStream fetch(Outcome outcome) {
        return switch (outcome) {
            case Outcome.Count _ -> BatchStream.of(List.of());
            case Outcome.Report report -> report.rows().stream();
            case Outcome.Read read -> engine.read(read, scope);
        };
    }

    /** Runs an outcome to its end for a client that wants no rows, so that its errors are still raised. */
    public void discard(Outcome outcome) {
        try (BatchStream batches = fetch(outcome)) {
            while (batches.next() != null) {
                // Nobody reads the rows.
            }
        }
    }

    /**
     * Takes an option of the connection. Drivers repeat their options on every call, so only a new value counts: the
     * same one again does not undo a SET or a USE.
     */
    public synchronized void configure(String option, String value) {
        String name = Catalog.fold(option);
        if (value.equals(options.get(name))) {
            return;
        }
        if (name.equals(DATABASE_OPTION)) {
            use(value);
        } else {
            Setting setting = Setting.named(name);
            set(setting, value);
            defaults = setting.set(defaults, value);
        }
        options.put(name, value);
    }

    public synchronized void use(String database) {
        scope = new Scope(scope.user(), directory().database(database), scope.settings());
    }

    public synchronized void set(Setting setting, String value) {
        scope = new Scope(scope.user(), scope.database(), setting.set(scope.settings(), value));
    }

    public synchronized void reset(Setting setting) {
        set(setting, setting.get(defaults));
    }
}
