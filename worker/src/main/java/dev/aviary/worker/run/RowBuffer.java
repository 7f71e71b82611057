package dev.aviary.worker.run;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.column.Column;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows gathered from many batches into one growing set of columns. */
public final class RowBuffer {
    private Column @Nullable [] columns;
    private int rows;

    public int rows() {
        return rows;
    }

    public void append(Batch batch) {
        appendRange(batch, 0, batch.rows());
    }

    public void appendRange(Batch batch, int from, int count) {
        Column[] mine = columnsLike(batch);
        for (int c = 0; c < mine.length; c++) {
            mine[c].appendRange(batch.column(c), from, count);
        }
        rows = Math.addExact(rows, count);
    }

    public void append(Batch batch, int[] positions, int count) {
        Column[] mine = columnsLike(batch);
        for (int c = 0; c < mine.length; c++) {
            mine[c].append(batch.column(c), positions, count);
        }
        rows = Math.addExact(rows, count);
    }

    /** Replaces the contents with the listed rows of a batch. */
    public Batch gather(Batch batch, int[] positions, int count) {
        clear();
        append(batch, positions, count);
        return batch();
    }

    /** The rows so far, valid until the buffer changes. Something must have been appended. */
    public Batch batch() {
        return new Batch(rows, Objects.requireNonNull(columns));
    }

    /** The rows so far, in batches of the usual size. */
    public BatchStream stream() {
        RowBuffer slice = new RowBuffer();
        int[] next = {0};
        return () -> {
            int count = Math.min(Batch.MAX_ROWS, rows - next[0]);
            if (count == 0) {
                return null;
            }
            slice.clear();
            slice.appendRange(batch(), next[0], count);
            next[0] += count;
            return slice.batch();
        };
    }

    public void clear() {
        if (columns != null) {
            for (Column column : columns) {
                column.clear();
            }
        }
        rows = 0;
    }

    public long retainedBytes() {
        return columns == null ? 0 : batch().retainedBytes();
    }

    private Column[] columnsLike(Batch batch) {
        if (columns == null) {
            columns = Arrays.stream(batch.columns()).map(Column::emptyLike).toArray(Column[]::new);
        }
        return columns;
    }
}
