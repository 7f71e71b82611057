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
        switch (window.form) {
            case RANGE -> Unpack.values(packed, window.start, window.count, longs.reset(window.count));
            case LIST -> Unpack.values(packed, window.positions(), window.count, longs.reset(window.count));
            case MASKED -> {
                long[] values = longs.reset(Bits.words(window.span) << 6);
                Unpack.values(packed, window.start, window.span, values);
                Unpack.squeeze(values, window.span, window.mask, window.start >>> 6);
            }
        }
        // Sets the size, and leaves the values as they are.
        return longs.reset(window.count);
    }

    /** Goes by way of longs, because the compiler vectorizes those two steps and not the direct one. */
    private Column readCodes(Chunk.Coded text, Window window) {
        if (coded == null) {
            coded = new DictionaryColumn();
        }
        narrow(unpack(text.codes(), window), window.count, coded.reset(window.count, text.dictionary()));
        return coded;
    }

    private static void narrow(long[] wide, int count, int[] codes) {
        for (int i = 0; i < count; i++) {
            codes[i] = (int) wide[i];
        }
    }

    private Column readPlain(Column source, Window window) {
        if (plain == null) {
            plain = Column.of(type);
        }
        plain.clear();
        if (window.form == Window.Form.RANGE) {
            plain.appendRange(source, window.start, window.count);
        } else {
            plain.append(source, window.positions(), window.count);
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
        if (window.form != Window.Form.LIST) {
            for (int w = window.start >>> 6, at = 0; at < window.count; at += Long.bitCount(window.mask[w++])) {
                column.setNulls(at, Long.compress(nullBits[w], window.mask[w]));
            }
            return column;
        }
        int[] rows = window.positions();
        for (int at = 0; at < window.count; at += 64) {
            long bits = 0;
            for (int i = Math.min(window.count, at + 64) - 1; i >= at; i--) {
                bits = bits << 1 | (nullBits[rows[i] >>> 6] >>> rows[i] & 1);
            }
            column.setNulls(at, bits);
        }
        return column;
    }
}
