package dev.aviary.worker.filter;

import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.Chunk;

/** Keeps the NULLs of a column, or the other rows. */
record NullFilter(int column, boolean wantNulls) implements ChunkFilter {
    @Override
    public boolean apply(Chunk chunk, Selection selection) {
        if (chunk instanceof Chunk.Constant) {
            return false;
        }
        long[] marks = selection.marks();
        if (!wantNulls) {
            Bits.setFirst(marks, selection.rows());
        }
        selection.keepMarked(chunk.nullBits(), wantNulls);
        return true;
    }
}
