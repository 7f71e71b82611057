package dev.aviary.shared.function.number;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.kernel.Doubles;
import dev.aviary.shared.function.kernel.Kernel;
import dev.aviary.shared.function.kernel.LongStep;
import dev.aviary.shared.function.kernel.Range;
import dev.aviary.shared.function.kernel.RowKernel;
import dev.aviary.shared.type.DataType;
import java.math.BigDecimal;

/** Negation, abs and sign. */
final class Signs {
    private static final LongStep NEGATE = (in, range, out, rows) -> {
        for (int row = 0; row < rows; row++) {
            out[row] = -in[row];
        }
        return new Range(-range.max(), -range.min());
    };

    private static final LongStep ABS = (in, range, out, rows) -> {
        for (int row = 0; row < rows; row++) {
            out[row] = Math.abs(in[row]);
        }
        return new Range(Math.abs(range.clamp(0)), Math.max(-range.min(), range.max()));
    };

    private Signs() {}

    static Kernel negate(Expr.Call call) {
        return switch (call.type().lane()) {
            case LONG -> NEGATE.over(0, negatable(call.type()));
            case WIDE -> frame -> WideArithmetic.negate(frame, false);
            case DOUBLE, BYTES -> Doubles.map(value -> -value);
        };
    }

    static Kernel abs(Expr.Call call) {
        return switch (call.type().lane()) {
            case LONG -> ABS.over(0, negatable(call.type()));
            case WIDE -> frame -> WideArithmetic.negate(frame, true);
            case DOUBLE, BYTES -> Doubles.map(Math::abs);
        };
    }

    /** The sign of NaN is 0. */
    static Kernel sign(Expr.Call call) {
        return RowKernel.longs(
                switch (call.argument(0).type().lane()) {
                    case LONG -> row -> Long.signum(row.integer(0));
                    case WIDE -> row -> ((BigDecimal) row.value(0)).signum();
                    case DOUBLE, BYTES -> row -> (long) Math.signum(row.real(0));
                });
    }

    /** An integer type's least value has no opposite in it. */
    private static Range negatable(DataType type) {
        return Range.symmetric(Range.of(type).max());
    }
}
