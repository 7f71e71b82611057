package dev.aviary.shared.function;

import static dev.aviary.shared.type.DataType.BIGINT;
import static dev.aviary.shared.type.DataType.DATE;
import static dev.aviary.shared.type.DataType.TIMESTAMP;
import static dev.aviary.shared.type.DataType.TIMESTAMPTZ;
import static dev.aviary.shared.type.DataType.VARCHAR;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.definition.FunctionDefinition;
import dev.aviary.shared.function.definition.Stability;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Micros;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A STABLE function. It has no kernel, because its value is put in before each run. */
record SessionFunction(FunctionDefinition definition, Function<RunContext, Object> value) {
    private static final Map<String, SessionFunction> BY_NAME = Stream.of(
                    of(TIMESTAMPTZ, run -> Micros.of(run.now()), "now", "current_timestamp", "get_current_timestamp"),
                    of(TIMESTAMP, SessionFunction::localNow, "localtimestamp", "current_localtimestamp"),
                    of(DATE, run -> Math.floorDiv(localNow(run), Micros.DAY), "current_date", "today"),
                    of(VARCHAR, RunContext::user, "current_user", "user", "session_user"),
                    of(VARCHAR, RunContext::database, "current_database"),
                    of(VARCHAR, _ -> version(), "version"),
                    of(BIGINT, _ -> ProcessHandle.current().pid(), "pid"))
            .collect(Collectors.toUnmodifiableMap(
                    function -> function.definition().name(), function -> function));

    static List<FunctionDefinition> definitions() {
        return BY_NAME.values().stream().map(SessionFunction::definition).toList();
    }

    /** Null for a call of any other function. */
    static @Nullable Expr valueOf(Expr.Call call, RunContext run) {
        SessionFunction function = BY_NAME.get(call.function());
        return function == null ? null : new Expr.Literal(function.value().apply(run), call.type());
    }

    private static SessionFunction of(
            DataType type, Function<RunContext, Object> value, String name, String... aliases) {
        FunctionDefinition definition = FunctionDefinition.named(name, aliases)
                .with(Stability.STABLE)
                .rewrittenAs(site -> site.arity() == 0 ? site.call(type, List.of()) : null);
        return new SessionFunction(definition, value);
    }

    private static long localNow(RunContext run) {
        long now = Micros.of(run.now());
        return now + Micros.offsetAt(now, run.zone());
    }

    private static String version() {
        String release = SessionFunction.class.getPackage().getImplementationVersion();
        return release == null ? "Aviary" : "Aviary " + release;
    }
}
