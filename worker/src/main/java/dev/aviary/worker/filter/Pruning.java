package dev.aviary.worker.filter;

import dev.aviary.shared.column.DoubleColumn;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.function.time.Intervals;
import dev.aviary.shared.parquet.ValueRange;
import dev.aviary.shared.type.Blob;
import dev.aviary.shared.type.Interval;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Rules out a row group by the bounds in its file's footer, before anything is decoded. */
public final class Pruning {
    private Pruning() {}

    /** False only if no row whose values lie within the bounds can pass the condition. */
    public static boolean mayPass(Expr condition, IntFunction<@Nullable ValueRange> boundsOf) {
        if (!(condition instanceof Expr.Call call)) {
            return condition.equals(Expr.Literal.TRUE) || !(condition instanceof Expr.Literal);
        }
        List<Expr> arguments = call.arguments();
        if (call.is(Operators.AND) || call.is(Operators.OR)) {
            boolean decisive = call.is(Operators.OR);
            for (Expr term : arguments) {
                if (mayPass(term, boundsOf) == decisive) {
                    return decisive;
                }
            }
            return !decisive;
        }
        ValueRange bounds =
                Operators.COMPARISONS.contains(call.function()) && call.argument(0) instanceof Expr.ColumnRef column
                        ? boundsOf.apply(column.index())
                        : null;
        for (int i = 1; bounds != null && i < arguments.size(); i++) {
            if (mayPass(call.function(), bounds, arguments.get(i))) {
                return true;
            }
        }
        return bounds == null || arguments.size() == 1;
    }

    private static boolean mayPass(String comparison, ValueRange bounds, Expr other) {
        if (!(other instanceof Expr.Literal literal)) {
            return true;
        }
        Object value = literal.value();
        return value != null
                && switch (comparison) {
                    case Operators.NOT_EQUAL -> true;
                    case Operators.LESS -> compare(bounds.min(), value) < 0;
                    case Operators.LESS_OR_EQUAL -> compare(bounds.min(), value) <= 0;
                    case Operators.GREATER -> compare(bounds.max(), value) > 0;
                    case Operators.GREATER_OR_EQUAL -> compare(bounds.max(), value) >= 0;
                    default -> compare(bounds.min(), value) <= 0 && compare(bounds.max(), value) >= 0;
                };
    }

    private static int compare(Object left, Object right) {
        return switch (left) {
            case Long number -> number.compareTo((Long) right);
            case Double number -> DoubleColumn.compare(number, (Double) right);
            case BigDecimal number -> number.compareTo((BigDecimal) right);
            case Boolean truth -> truth.compareTo((Boolean) right);
            // Not compareTo, which puts characters beyond the basic plane too early.
            case String text ->
                Arrays.compareUnsigned(
                        text.getBytes(StandardCharsets.UTF_8), ((String) right).getBytes(StandardCharsets.UTF_8));
            case Blob blob -> blob.hex().compareTo(((Blob) right).hex());
            default -> Intervals.compare((Interval) left, (Interval) right);
        };
    }
}
