package dev.aviary.shared.function;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.definition.FunctionDefinition;
import dev.aviary.shared.function.definition.Stability;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Micros;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** The STABLE functions. They have no kernels, because {@link Constants} puts in their values before a run. */
enum SessionFunction {
    NOW(DataType.TIMESTAMPTZ, "current_timestamp", "get_current_timestamp", "transaction_timestamp"),
    LOCALTIMESTAMP(DataType.TIMESTAMP, "current_localtimestamp"),
    CURRENT_DATE(DataType.DATE, "today"),
    CURRENT_USER(DataType.VARCHAR, "user", "session_user"),
    CURRENT_DATABASE(DataType.VARCHAR),
    VERSION(DataType.VARCHAR),
    PID(DataType.BIGINT);

    private final DataType type;
    private final String aliases;

    SessionFunction(DataType type, String... aliases) {
        this.type = type;
        this.aliases = String.join(" ", aliases);
    }

    static Expr.Literal valueOf(Expr.Call call, RunContext run) {
        return new Expr.Literal(
                valueOf(call.function().toUpperCase(Locale.ROOT)).value(run), call.type());
    }

    FunctionDefinition definition() {
        return FunctionDefinition.named(
                        name().toLowerCase(Locale.ROOT), aliases.isEmpty() ? new String[0] : aliases.split(" ", -1))
                .with(Stability.STABLE)
                .rewrittenAs(site -> site.arity() == 0 ? site.call(type, List.of()) : null);
    }

    private Object value(RunContext run) {
        long now = Micros.of(run.now());
        return switch (this) {
            case NOW -> now;
            case LOCALTIMESTAMP -> now + Micros.offsetAt(now, run.zone());
            case CURRENT_DATE -> LocalDate.ofInstant(run.now(), run.zone()).toEpochDay();
            case CURRENT_USER -> run.user();
            case CURRENT_DATABASE -> run.database();
            case VERSION ->
                "Aviary "
                        + Objects.requireNonNullElse(
                                SessionFunction.class.getPackage().getImplementationVersion(), "(development build)");
            case PID -> ProcessHandle.current().pid();
        };
    }
}
