package dev.aviary.shared.function.number;

import static dev.aviary.shared.function.definition.FunctionDefinition.named;
import static dev.aviary.shared.function.definition.Signature.signature;
import static dev.aviary.shared.type.DataType.DOUBLE;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.definition.CallSite;
import dev.aviary.shared.function.definition.Coercion;
import dev.aviary.shared.function.definition.FunctionDefinition;
import dev.aviary.shared.function.definition.Stability;
import dev.aviary.shared.function.kernel.Doubles;
import dev.aviary.shared.function.kernel.RowKernel;
import dev.aviary.shared.function.time.TimeArithmetic;
import dev.aviary.shared.type.DataType;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Declares the arithmetic operators, with their overloads for time, and the mathematical functions. */
public final class NumberFunctions {
    private NumberFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return List.of(
                operator(Arithmetic.ADD, "+").with(TimeArithmetic.plus(Arithmetic.ADD::kernel)),
                operator(Arithmetic.SUBTRACT, "-").with(TimeArithmetic.minus(Arithmetic.SUBTRACT::kernel)),
                operator(Arithmetic.MULTIPLY, "*").with(TimeArithmetic.times()),
                operator(Arithmetic.DIVIDE, "/").with(TimeArithmetic.dividedBy()),
                operator(Arithmetic.QUOTIENT, "//"),
                operator(Arithmetic.REMAINDER, "%", "mod"),
                named("negate").with(NumberFunctions::negation, Signs::negate).with(TimeArithmetic.negated()),
                named("abs").with(site -> unary(site, type -> type), Signs::abs),
                named("sign").with(site -> unary(site, _ -> DataType.TINYINT), Signs::sign),
                rounding(Rounding.ROUND, "round"),
                rounding(Rounding.TRUNC, "trunc"),
                rounding(Rounding.FLOOR, "floor"),
                rounding(Rounding.CEIL, "ceil", "ceiling"),
                real(Math::sqrt, "sqrt"),
                real(Math::exp, "exp"),
                real(Math::log, "ln"),
                real(Math::log10, "log10", "log"),
                named("power", "pow", "^", "**")
                        .with(signature(DOUBLE, DOUBLE, DOUBLE)
                                .kernel(_ -> RowKernel.doubles(row -> power(row.real(0), row.real(1))))),
                named("random", "rand")
                        .with(Stability.VOLATILE)
                        .with(signature(DOUBLE)
                                .kernel(_ -> RowKernel.doubles(
                                        _ -> ThreadLocalRandom.current().nextDouble()))));
    }

    /** The first argument's type if it is a number, and DOUBLE if it has none yet. */
    static @Nullable DataType numberType(CallSite site) {
        if (site.type(0).numeric()) {
            return site.type(0);
        }
        return Coercion.untyped(site.argument(0)) ? DOUBLE : null;
    }

    private static FunctionDefinition operator(Arithmetic operator, String name, String... aliases) {
        return named(name, aliases).with(operator::resolve, operator::kernel);
    }

    private static FunctionDefinition rounding(Rounding rounding, String name, String... aliases) {
        return named(name, aliases).with(rounding::resolve, rounding::kernel);
    }

    private static FunctionDefinition real(DoubleUnaryOperator function, String name, String... aliases) {
        return named(name, aliases).with(signature(DOUBLE, DOUBLE).kernel(_ -> Doubles.map(function)));
    }

    private static @Nullable Expr unary(CallSite site, UnaryOperator<DataType> resultType) {
        DataType type = site.arity() == 1 ? numberType(site) : null;
        return type == null ? null : site.callWithAll(type, resultType.apply(type));
    }

    /** A negated literal is a literal, so that {@code -1} adapts to other integer types as {@code 1} does. */
    private static @Nullable Expr negation(CallSite site) {
        Expr call = unary(site, type -> type);
        return call != null && site.argument(0) instanceof Expr.Literal
                ? site.resolver().fold(call)
                : call;
    }

    /** Follows C where Java differs: 1 to any power, and -1 to an infinite one, are 1. */
    private static double power(double base, double exponent) {
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent);
    }
}
