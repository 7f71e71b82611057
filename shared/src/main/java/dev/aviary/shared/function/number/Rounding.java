package dev.aviary.shared.function.number;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.cast.Rescale;
import dev.aviary.shared.function.definition.CallSite;
import dev.aviary.shared.function.definition.Coercion;
import dev.aviary.shared.function.kernel.Doubles;
import dev.aviary.shared.function.kernel.Kernel;
import dev.aviary.shared.function.kernel.RowKernel;
import dev.aviary.shared.type.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions that round a number, to a whole one or to some digits after the point. */
enum Rounding {
    ROUND(RoundingMode.HALF_UP),
    TRUNC(RoundingMode.DOWN),
    FLOOR(RoundingMode.FLOOR),
    CEIL(RoundingMode.CEILING);

    /** Rounding any exact number to this many places before the point gives zero. */
    private static final int BEYOND_ALL_DIGITS = DataType.MAX_DECIMAL_DIGITS + 1;

    private final RoundingMode mode;

    Rounding(RoundingMode mode) {
        this.mode = mode;
    }

    /** A decimal keeps its precision and loses scale. Floor and ceil take no digits, and make integers doubles. */
    @Nullable
    Expr resolve(CallSite site) {
        boolean takesDigits = this == ROUND || this == TRUNC;
        boolean hasDigits = site.arity() == 2
                && takesDigits
                && Coercion.cost(site.argument(1), DataType.INTEGER) < Coercion.IMPOSSIBLE;
        DataType type = site.arity() == 1 || hasDigits ? NumberFunctions.numberType(site) : null;
        if (type == null) {
            return null;
        }
        if (type.kind() == DataType.Kind.DECIMAL) {
            long digits = hasDigits ? (Long) site.constant(1, DataType.INTEGER) : 0;
            return site.call(
                    DataType.decimal(type.precision(), Math.clamp(digits, 0, type.scale())),
                    List.of(site.argument(0), new Expr.Literal(digits, DataType.INTEGER))
                            .subList(0, site.arity()));
        }
        DataType result = type.integral() && !takesDigits ? DataType.DOUBLE : type;
        return hasDigits
                ? site.call(result, List.of(site.cast(0, result), site.cast(1, DataType.INTEGER)))
                : site.callWithAll(result, result);
    }

    Kernel kernel(Expr.Call call) {
        DataType source = call.argument(0).type();
        Expr digits = call.arguments().size() > 1 ? call.argument(1) : new Expr.Literal(0L, DataType.INTEGER);
        if (source.floating()) {
            return call.arguments().size() == 1
                    ? Doubles.map(whole())
                    : RowKernel.doubles(row -> toDigits(row.real(0), row.integer(1)));
        }
        if (digits instanceof Expr.Literal(Long count, DataType _)) {
            return new Rescale(source, Math.clamp(count, -BEYOND_ALL_DIGITS, source.scale()), mode, call.type());
        }
        return RowKernel.longs(row -> BigDecimal.valueOf(row.integer(0))
                .setScale(Math.clamp(row.integer(1), -BEYOND_ALL_DIGITS, 0), mode)
                .longValueExact());
    }

    private DoubleUnaryOperator whole() {
        return switch (this) {
            case ROUND -> Doubles::round;
            case TRUNC -> value -> value < 0 ? Math.ceil(value) : Math.floor(value);
            case FLOOR -> Math::floor;
            case CEIL -> Math::ceil;
        };
    }

    private double toDigits(double value, long digits) {
        double unit = Doubles.powerOfTen(Math.abs(digits));
        double rounded =
                digits < 0 ? whole().applyAsDouble(value / unit) * unit : whole().applyAsDouble(value * unit) / unit;
        return Double.isFinite(rounded) ? rounded : digits < 0 && Double.isFinite(value) ? 0 : value;
    }
}
