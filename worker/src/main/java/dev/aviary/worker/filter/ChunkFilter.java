package dev.aviary.worker.filter;

import dev.aviary.shared.column.Chunk;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A condition on one column. Threads share it. */
public sealed interface ChunkFilter permits RangeFilter, NullFilter, DomainFilter, TextEqualsFilter {
    int column();

    /** Whether it costs less when fewer rows are left, and so should follow the others. */
    default boolean paysByRow() {
        return false;
    }

    /** Drops the rows that fail. Returns false, having changed nothing, if this chunk needs the general way. */
    boolean apply(Chunk chunk, Selection selection);

    /** Null unless the condition is on one column. */
    static @Nullable ChunkFilter of(Expr condition, long expectedRows) {
        RangeFilter range = RangeFilter.of(condition);
        if (range != null) {
            return range;
        }
        if (condition instanceof Expr.Call call
                && (call.is(Operators.IS_NULL) || call.is(Operators.IS_NOT_NULL))
                && call.argument(0) instanceof Expr.ColumnRef column) {
            return new NullFilter(column.index(), call.is(Operators.IS_NULL));
        }
        ChunkFilter general = DomainFilter.of(condition, expectedRows);
        return general == null ? null : Objects.requireNonNullElse(TextEqualsFilter.of(condition, general), general);
    }
}
