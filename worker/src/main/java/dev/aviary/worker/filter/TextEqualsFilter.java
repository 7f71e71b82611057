package dev.aviary.worker.filter;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.BytesColumn;
import dev.aviary.shared.column.Chunk;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.type.DataType;
import dev.aviary.worker.key.Hashes;
import dev.aviary.worker.key.NodeDictionary;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps the rows of a text column that equal a literal, without copying or hashing any of them. */
record TextEqualsFilter(int column, byte[] text, ChunkFilter onSmallDictionaries) implements ChunkFilter {
    static @Nullable TextEqualsFilter of(Expr condition, ChunkFilter general) {
        return condition instanceof Expr.Call call
                        && call.is(Operators.EQUAL)
                        && call.argument(0) instanceof Expr.ColumnRef column
                        && call.argument(1) instanceof Expr.Literal(String literal, DataType _)
                ? new TextEqualsFilter(column.index(), literal.getBytes(StandardCharsets.UTF_8), general)
                : null;
    }

    @Override
    public boolean apply(Chunk chunk, Selection selection) {
        if (chunk instanceof Chunk.Coded coded && coded.dictionary() instanceof NodeDictionary dictionary) {
            int code = dictionary.codeOf(text);
            return RangeFilter.keep(coded.codes(), code, code, false, selection);
        }
        if (!(chunk instanceof Chunk.Plain(BytesColumn values))) {
            return onSmallDictionaries.apply(chunk, selection);
        }
        long[] marks = selection.marks();
        for (int from = 0; from < values.size(); from += Batch.MAX_ROWS) {
            mark(values.bytes(), values.offsets(), from, Math.min(values.size(), from + Batch.MAX_ROWS), marks);
        }
        selection.keepMarked(chunk.nullBits(), false);
        return true;
    }

    /** Ids often share their start, so the last eight bytes are what rules out a row. */
    private void mark(byte[] bytes, int[] offsets, int from, int to, long[] marks) {
        int tailLength = Math.min(Long.BYTES, text.length);
        long tail = Hashes.word(text, text.length - tailLength, tailLength);
        for (int row = from; row < to; row++) {
            int end = offsets[row + 1];
            if (Hashes.word(bytes, Math.max(0, end - tailLength), Math.min(end, tailLength)) == tail
                    && Arrays.equals(bytes, offsets[row], end, text, 0, text.length)) {
                Bits.set(marks, row);
            }
        }
    }
}
