package dev.aviary.worker.key;

import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Lane;

/** Turns a column into words, so that two rows are the same key exactly when their words and NULLs are equal. */
public interface KeyCoder {
    static KeyCoder of(DataType type) {
        return type.lane() == Lane.BYTES ? new TextCoder() : FixedCoder.of(type);
    }

    /** The words of each row, valid until the next call. Their NULLs are the column's. */
    LongColumn[] encode(Column column);

    default long retainedBytes() {
        return 0;
    }
}
