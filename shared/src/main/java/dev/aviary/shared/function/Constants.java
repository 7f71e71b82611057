package dev.aviary.shared.function;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.definition.Stability;

/** Computes what an expression's constant parts come to, with the kernels that would compute them for each row. */
public final class Constants {
    private static final Batch ONE_ROW = new Batch(1, new Column[0]);

    private Constants() {}

    /** As {@link #fold(Expr)}, after putting in the run's parameters and the values of STABLE calls. */
    public static Expr fold(Expr expression, RunContext run) {
        return fold(new Binding(run).bind(expression));
    }

    /**
     * Folds immutable calls of literals, and brings conditions to a normal form: AND and OR are flat and free of TRUE
     * and FALSE, NOT is pushed inwards, and a comparison has its literal on the right, in the column's own type where
     * that is exact. A call that fails is left as it is, since no row may come to need it.
     */
    public static Expr fold(Expr expression) {
        return expression.rewrite(Constants::foldNode);
    }

    /** The value of a call of literals, or the call itself if it fails. */
    static Expr compute(Expr.Call call) {
        try {
            return new Expr.Literal(Cells.get(Evaluator.compile(call).evaluate(ONE_ROW), 0, call.type()), call.type());
        } catch (AviaryException failure) {
            return call;
        }
    }

    private static Expr foldNode(Expr node) {
        if (!(node instanceof Expr.Call call)) {
            return node;
        }
        for (Expr argument : call.arguments()) {
            if (!(argument instanceof Expr.Literal)) {
                return NormalForm.of(call);
            }
        }
        return Functions.get(call.function()).stability() == Stability.IMMUTABLE ? compute(call) : call;
    }
}
