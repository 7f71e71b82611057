package dev.aviary.coordinator.statement;

import dev.aviary.coordinator.session.Outcome;
import dev.aviary.coordinator.session.Rows;
import dev.aviary.coordinator.session.Session;
import dev.aviary.coordinator.session.Signature;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.expr.Expr;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** A statement that has been resolved as far as its signature needs, and that has not yet done anything. */
sealed interface Action {
    Signature signature();

    /** Changes nothing, so it may run any number of times, with one row of parameters. */
    record Read(Signature signature, Function<List<Expr.Literal>, BatchStream> start) implements Action {}

    /** Changes the catalog or the session, and so runs once, to its end. */
    record Write(Signature signature, BiFunction<Rows, Session, Outcome> finish) implements Action {}

    /** A read of the catalog or the settings alone. */
    static Action listing(Rows rows) {
        return new Read(new Signature(rows.fields(), List.of()), _ -> rows.stream());
    }

    /** A write with no parameters and no result. */
    static Action command(Consumer<Session> effect) {
        return new Write(Signature.EMPTY, (_, session) -> {
            effect.accept(session);
            return Outcome.Count.NONE;
        });
    }
}
