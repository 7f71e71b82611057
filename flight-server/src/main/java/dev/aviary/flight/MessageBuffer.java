package dev.aviary.flight;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BytesColumn;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.DictionaryColumn;
import dev.aviary.shared.type.DataType;
import java.util.List;
import org.apache.arrow.vector.VectorSchemaRoot;

/**
 * Gathers the engine's batches into messages of one to two MiB: large enough to stream at full speed, and small enough
 * for every driver. Only a single row can make a larger one.
 */
final class MessageBuffer {
    static final int TARGET_BYTES = 1 << 20;

    private final List<DataType> types;
    private final Column[] columns;
    private final long fixedRowBytes;
    private int rows;
    private long bytes;

    MessageBuffer(List<DataType> types) {
        this.types = types;
        this.columns = types.stream().map(Column::of).toArray(Column[]::new);
        this.fixedRowBytes = types.stream().mapToLong(MessageBuffer::fixedBytes).sum();
    }

    boolean isEmpty() {
        return rows == 0;
    }

    boolean isFull() {
        return bytes >= TARGET_BYTES;
    }

    /** Takes at least one of the batch's rows from {@code first} on, and returns how many. */
    int append(Batch batch, int first) {
        int count = Math.min(batch.rows() - first, Batch.MAX_ROWS);
        long added = size(batch, first, count);
        while (added > TARGET_BYTES && count > 1) {
            count /= 2;
            added = size(batch, first, count);
        }
        for (int c = 0; c < columns.length; c++) {
            columns[c].appendRange(batch.column(c), first, count);
        }
        rows += count;
        bytes += added;
        return count;
    }

    /** Fills the root, and starts the next message. */
    void moveTo(VectorSchemaRoot root) {
        for (int c = 0; c < columns.length; c++) {
            ArrowColumns.copy(columns[c], root.getVector(c));
            columns[c].clear();
        }
        root.setRowCount(rows);
        rows = 0;
        bytes = 0;
    }

    private long size(Batch batch, int first, int count) {
        long size = fixedRowBytes * count;
        for (int c = 0; c < types.size(); c++) {
            switch (batch.column(c)) {
                case BytesColumn text -> size += text.start(first + count) - text.start(first);
                case DictionaryColumn text -> {
                    for (int row = first; row < first + count; row++) {
                        size += text.end(row) - text.start(row);
                    }
                }
                default -> {}
            }
        }
        return size;
    }

    /** The more of what a value takes here and in Arrow, apart from its text. */
    private static long fixedBytes(DataType type) {
        return switch (type.lane()) {
            case BYTES -> Integer.BYTES;
            case WIDE -> 2 * Long.BYTES;
            case LONG, DOUBLE -> type.kind() == DataType.Kind.DECIMAL ? 2 * Long.BYTES : Long.BYTES;
        };
    }
}
