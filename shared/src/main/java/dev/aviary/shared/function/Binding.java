package dev.aviary.shared.function;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.function.definition.CastRules;
import dev.aviary.shared.function.logic.Comparison;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Puts one run's parameters and STABLE values into an expression.
 *
 * <p>A parameter got its type before its value was known, so the 2.5 in {@code quantity >= ?} would be rounded to an
 * integer. A comparison is therefore resolved again for such a number. Arithmetic cannot be, since the plan depends on
 * its type, and refuses it.
 */
record Binding(RunContext run) {
    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "//", "%");

    Expr bind(Expr expression) {
        return switch (expression) {
            case Expr.Parameter parameter -> converted(parameter);
            case Expr.Call call ->
                Objects.requireNonNullElseGet(SessionFunction.valueOf(call, run), () -> bindArguments(call));
            case Expr.ColumnRef _, Expr.Literal _ -> expression;
        };
    }

    private Expr bindArguments(Expr.Call call) {
        boolean compares = Comparison.find(call.function()) != null || call.is(Operators.IN);
        boolean exactly = compares || ARITHMETIC.contains(call.function());
        boolean retyped = false;
        List<Expr> arguments = new ArrayList<>(call.arguments().size());
        for (Expr argument : call.arguments()) {
            if (exactly && argument instanceof Expr.Parameter parameter && losesDigits(parameter)) {
                if (!compares) {
                    throw new AviaryException(
                            ErrorCode.TYPE_MISMATCH,
                            "Parameter %d is %s, which does not fit the %s beside it; cast the parameter to a wider type"
                                    .formatted(
                                            parameter.index() + 1,
                                            given(parameter).value(),
                                            parameter.type()));
                }
                retyped = true;
                arguments.add(given(parameter));
            } else {
                arguments.add(bind(argument));
            }
        }
        return retyped
                ? Functions.call(call.function(), arguments, new CallContext(run.zone()))
                : new Expr.Call(call.function(), arguments, call.type());
    }

    private boolean losesDigits(Expr.Parameter parameter) {
        Expr.Literal given = given(parameter);
        return given.type().numeric()
                && parameter.type().numeric()
                && !parameter.type().floating()
                && !Constants.fold(CastRules.cast(converted(parameter), given.type(), run.zone()))
                        .equals(given);
    }

    private Expr converted(Expr.Parameter parameter) {
        Expr.Literal given = given(parameter);
        return given.value() == null
                ? new Expr.Literal(null, parameter.type())
                : CastRules.cast(given, parameter.type(), run.zone());
    }

    private Expr.Literal given(Expr.Parameter parameter) {
        if (parameter.index() >= run.parameters().size()) {
            throw new AviaryException(
                    ErrorCode.INVALID_ARGUMENT, "Parameter " + (parameter.index() + 1) + " has no value");
        }
        return run.parameters().get(parameter.index());
    }
}
