package dev.aviary.shared.plan;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate as SQL names it.
 *
 * @param argument null for {@code count(*)}
 */
public record AggregateCall(
        AggregateFunction function, @Nullable Expr argument, boolean distinct) {
    public DataType type() {
        return function.resultType(argument == null ? DataType.BIGINT : argument.type());
    }
}
