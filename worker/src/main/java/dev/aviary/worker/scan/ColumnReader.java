package dev.aviary.worker.scan;

import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Chunk;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.DictionaryColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.PackedChunk;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Lane;
import dev.aviary.worker.filter.Unpack;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Unpacks a window of one column's chunks, into buffers that it reuses. */
final class ColumnReader {
    private final DataType type;
    private final LongColumn longs = new LongColumn();
    private @Nullable DictionaryColumn coded;
    private @Nullable Column plain;
    private @Nullable Column constant;
    private @Nullable Object constantValue;

    ColumnReader(DataType type) {
        this.type = type;
    }

    Column read(Chunk chunk, Window window) {
        return switch (chunk) {
            case PackedChunk packed -> {
                unpack(packed, window);
                longs.bound(packed.min(), packed.max());
                yield withNulls(longs, packed.nullBits(), window);
            }
            case Chunk.Coded text ->
                withNulls(readCodes(text, window), text.codes().nullBits(), window);
            case Chunk.Plain(Column source) -> readPlain(source, window);
            case Chunk.Constant(Object value) -> repeat(value, window.count);
        };
    }

    private long[] unpack(PackedChunk packed, Window window) {
        long[] values = longs.reset(window.count);
        if (window.isRange()) {
            Unpack.values(packed, window.start, window.count, values);
        } else {
            Unpack.values(packed, window.positions, window.count, values);
        }
        return values;
    }

    private Column readCodes(Chunk.Coded text, Window window) {
        if (coded == null) {
            coded = new DictionaryColumn();
        }
        int[] codes = coded.reset(window.count, text.dictionary());
        if (window.isRange()) {
            Unpack.offsets(text.codes(), 0, window.start, window.count, codes);
        } else {
            long[] wide = unpack(text.codes(), window);
            for (int i = 0; i < window.count; i++) {
                codes[i] = (int) wide[i];
            }
        }
        return coded;
    }

    private Column readPlain(Column source, Window window) {
        if (plain == null) {
            plain = Column.of(type);
        }
        plain.clear();
        if (window.isRange()) {
            plain.appendRange(source, window.start, window.count);
        } else {
            plain.append(source, window.positions, window.count);
        }
        return plain;
    }

    private Column repeat(@Nullable Object value, int rows) {
        if (constant == null || constant.size() != rows || !Objects.equals(value, constantValue)) {
            if (value != null && type.lane() == Lane.LONG) {
                LongColumn filled = constant instanceof LongColumn reused ? reused : new LongColumn();
                long number = Cells.toLong(value);
                Arrays.fill(filled.reset(rows), 0, rows, number);
                filled.bound(number, number);
                constant = filled;
            } else {
                constant = Cells.repeat(value, type, rows);
            }
            constantValue = value;
        }
        return constant;
    }

    private static Column withNulls(Column column, long @Nullable [] nullBits, Window window) {
        if (nullBits == null) {
            return column;
        }
        long[] into = column.writableNullBits();
        if (window.isRange()) {
            System.arraycopy(nullBits, window.start >>> 6, into, 0, Bits.words(window.count));
            return column;
        }
        int[] rows = window.positions;
        for (int at = 0; at < window.count; at += 64) {
            long bits = 0;
            for (int i = 0, end = Math.min(64, window.count - at); i < end; i++) {
                bits |= (nullBits[rows[at + i] >>> 6] >>> rows[at + i] & 1) << i;
            }
            into[at >>> 6] = bits;
        }
        return column;
    }
}
