package dev.aviary.worker.filter;

import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Chunk;
import dev.aviary.shared.column.PackedChunk;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Lane;
import org.jspecify.annotations.Nullable;

/** Keeps the rows of a long-lane column that lie in {@code [low, high]}. */
public record RangeFilter(int column, long low, long high) implements ChunkFilter {
    static @Nullable RangeFilter of(Expr condition) {
        if (!(condition instanceof Expr.Call call
                && call.arguments().size() == 2
                && call.argument(0) instanceof Expr.ColumnRef column
                && column.type().lane() == Lane.LONG
                && call.argument(1) instanceof Expr.Literal(Object literal, DataType type)
                && literal != null
                && type.equals(column.type()))) {
            return null;
        }
        long value = Cells.toLong(literal);
        int index = column.index();
        return switch (call.function()) {
            case Operators.EQUAL -> new RangeFilter(index, value, value);
            case Operators.LESS_OR_EQUAL -> new RangeFilter(index, Long.MIN_VALUE, value);
            case Operators.GREATER_OR_EQUAL -> new RangeFilter(index, value, Long.MAX_VALUE);
            case Operators.LESS -> value == Long.MIN_VALUE ? null : new RangeFilter(index, Long.MIN_VALUE, value - 1);
            case Operators.GREATER ->
                value == Long.MAX_VALUE ? null : new RangeFilter(index, value + 1, Long.MAX_VALUE);
            default -> null;
        };
    }

    public RangeFilter intersect(RangeFilter other) {
        return new RangeFilter(column, Math.max(low, other.low), Math.min(high, other.high));
    }

    @Override
    public boolean apply(Chunk chunk, Selection selection) {
        return keep(chunk, low, high, false, selection);
    }

    /** Keeps a chunk's rows in a range, and its NULLs if asked to. Returns false if the chunk is not packed. */
    public static boolean keep(Chunk chunk, long low, long high, boolean keepNulls, Selection selection) {
        if (!(chunk instanceof PackedChunk packed)) {
            return false;
        }
        boolean whole = low <= packed.min() && packed.max() <= high;
        if (!whole) {
            RangeKernels.mark(packed, low, high, selection.marks());
        } else if (packed.nullBits() != null) {
            Bits.setFirst(selection.marks(), packed.rows());
        } else {
            return true;
        }
        selection.keepMarked(packed.nullBits(), keepNulls);
        return true;
    }
}
