package dev.aviary.flight;

import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.BytesColumn;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.DoubleColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.TextColumn;
import dev.aviary.shared.column.WideColumn;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.Interval;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntervalMonthDayNanoVector;

/** Copies whole columns into Arrow's buffers, with one bulk copy or one tight loop for each. */
final class ArrowColumns {
    private static final int NANOS_PER_MICRO = 1000;

    private ArrowColumns() {}

    /**
     * Allocates the vector and fills it. The caller sets its row count.
     *
     * @param column has rows, and its text is spelled out
     */
    static void copy(Column column, FieldVector vector) {
        int rows = column.size();
        switch (vector) {
            case BaseFixedWidthVector fixed -> {
                fixed.allocateNew(rows);
                copyFixed(column, fixed);
            }
            case BaseVariableWidthVector variable -> copyText((BytesColumn) column, variable);
            default -> {
                // A column of the NULL type has no buffers.
                return;
            }
        }
        long[] valid = new long[Bits.words(rows)];
        Bits.setFirst(valid, rows);
        if (column.hasNulls()) {
            long[] nulls = column.nullBits();
            for (int word = 0; word < valid.length; word++) {
                valid[word] &= ~nulls[word];
            }
        }
        copyBits(valid, vector.getValidityBuffer());
    }

    private static void copyFixed(Column column, BaseFixedWidthVector vector) {
        int rows = column.size();
        ByteBuffer data = view(vector.getDataBuffer());
        switch (column) {
            case LongColumn longs
            when vector instanceof BitVector -> {
                long[] bits = new long[Bits.words(rows)];
                for (int row = 0; row < rows; row++) {
                    bits[row >>> 6] |= (longs.get(row) & 1) << row;
                }
                copyBits(bits, vector.getDataBuffer());
            }
            case LongColumn longs -> copyIntegers(longs.values(), rows, vector.getTypeWidth(), data);
            case DoubleColumn doubles
            when vector.getTypeWidth() == Double.BYTES -> data.asDoubleBuffer().put(doubles.values(), 0, rows);
            case DoubleColumn doubles -> {
                for (int row = 0; row < rows; row++) {
                    data.putFloat(row * Float.BYTES, (float) doubles.get(row));
                }
            }
            case WideColumn decimals
            when vector instanceof DecimalVector -> data.asLongBuffer().put(decimals.words(), 0, 2 * rows);
            case WideColumn intervals -> copyIntervals(intervals, (IntervalMonthDayNanoVector) vector);
            case TextColumn _ -> throw new IllegalArgumentException("Text is not of fixed width");
        }
    }

    private static void copyIntegers(long[] values, int rows, int width, ByteBuffer data) {
        switch (width) {
            case Byte.BYTES -> {
                for (int row = 0; row < rows; row++) {
                    data.put(row, (byte) values[row]);
                }
            }
            case Short.BYTES -> {
                for (int row = 0; row < rows; row++) {
                    data.putShort(row * Short.BYTES, (short) values[row]);
                }
            }
            case Integer.BYTES -> {
                for (int row = 0; row < rows; row++) {
                    data.putInt(row * Integer.BYTES, (int) values[row]);
                }
            }
            case Long.BYTES -> data.asLongBuffer().put(values, 0, rows);
            default -> {
                // A short decimal, extended by its sign to Arrow's 128 bits.
                for (int row = 0; row < rows; row++) {
                    data.putLong(row * width, values[row]).putLong(row * width + Long.BYTES, values[row] >> 63);
                }
            }
        }
    }

    private static void copyIntervals(WideColumn intervals, IntervalMonthDayNanoVector vector) {
        for (int row = 0; row < intervals.size(); row++) {
            if (!intervals.isNull(row)) {
                Interval interval = Interval.fromWords(intervals.high(row), intervals.low(row));
                try {
                    long nanos = Math.multiplyExact(interval.micros(), NANOS_PER_MICRO);
                    vector.set(row, interval.months(), interval.days(), nanos);
                } catch (ArithmeticException _) {
                    throw new AviaryException(
                            ErrorCode.OVERFLOW,
                            "The hours of an interval add up to over 292 years, which Arrow cannot hold. Cast it to VARCHAR");
                }
            }
        }
    }

    private static void copyText(BytesColumn text, BaseVariableWidthVector vector) {
        int rows = text.size();
        int length = text.offsets()[rows];
        vector.allocateNew(length, rows);
        view(vector.getOffsetBuffer()).asIntBuffer().put(text.offsets(), 0, rows + 1);
        vector.getDataBuffer().setBytes(0, text.bytes(), 0, length);
        vector.setLastSet(rows - 1);
    }

    /** Arrow rounds its bit buffers up to whole words, and numbers their bits as {@link Bits} does. */
    private static void copyBits(long[] words, ArrowBuf buffer) {
        view(buffer).asLongBuffer().put(words);
    }

    private static ByteBuffer view(ArrowBuf buffer) {
        return buffer.nioBuffer(0, Math.toIntExact(buffer.capacity())).order(ByteOrder.LITTLE_ENDIAN);
    }
}
