package dev.aviary.shared.parquet;

import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.DoubleColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.TextColumn;
import dev.aviary.shared.column.WideColumn;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.parquet.ParquetColumn.Layout;
import dev.aviary.shared.parquet.encoding.ByteSink;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;

/** Writes the values of one column in the PLAIN encoding, with a byte for each boolean, and their statistics. */
record PlainEncoder(ParquetColumn target, Column source) {
    /** Appends the value of a row that is not NULL. */
    void write(int row, ByteSink into) {
        int width = target.storage().valueBytes();
        switch (source) {
            case LongColumn longs -> {
                long value = longs.get(row);
                if (width == 4 && value != (int) value) {
                    throw new AviaryException(
                            ErrorCode.OVERFLOW,
                            "A value of column \"%s\" is out of range for %s".formatted(target.name(), target.type()));
                }
                into.writeLittleEndian(value, width);
            }
            case DoubleColumn doubles -> {
                double value = doubles.get(row);
                into.writeLittleEndian(
                        width == 4 ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value), width);
            }
            case WideColumn wide -> {
                boolean interval = target.storage().layout() == Layout.INTERVAL;
                into.writeLittleEndian(
                        interval ? Long.rotateLeft(wide.high(row), 32) : Long.reverseBytes(wide.high(row)), 8);
                into.writeLittleEndian(interval ? wide.low(row) : Long.reverseBytes(wide.low(row)), 8);
            }
            case TextColumn text -> {
                int length = text.end(row) - text.start(row);
                into.writeLittleEndian(length, 4);
                into.write(text.bytes(), text.start(row), length);
            }
        }
    }

    /** Statistics for the listed rows, which hold every value that is not NULL at least once. */
    Statistics statistics(int[] rows, int count, int nulls) {
        Statistics statistics = new Statistics().setNull_count(nulls);
        if (count == 0 || target.storage().layout() == Layout.INTERVAL) {
            return statistics;
        }
        int least = rows[0];
        int greatest = rows[0];
        for (int i = 1; i < count; i++) {
            if (compare(rows[i], least) < 0) {
                least = rows[i];
            } else if (compare(rows[i], greatest) > 0) {
                greatest = rows[i];
            }
        }
        if (source instanceof DoubleColumn doubles) {
            if (Double.isNaN(doubles.get(greatest))) {
                // Some readers would skip the NaNs on the strength of bounds that leave them out.
                return statistics;
            }
            statistics.setNan_count(0);
        }
        byte[] min = bound(least);
        byte[] max = bound(greatest);
        return Math.max(min.length, max.length) > ChunkBounds.MAX_BYTES
                ? statistics
                : statistics.setMin_value(min).setMax_value(max);
    }

    private int compare(int left, int right) {
        return switch (source) {
            case LongColumn longs -> Long.compare(longs.get(left), longs.get(right));
            case DoubleColumn doubles -> Double.compare(doubles.get(left), doubles.get(right));
            case WideColumn wide ->
                WideColumn.compare(wide.high(left), wide.low(left), wide.high(right), wide.low(right));
            case TextColumn text -> text.compare(left, text, right);
        };
    }

    private byte[] bound(int row) {
        ByteSink plain = new ByteSink();
        write(row, plain);
        return Arrays.copyOfRange(plain.bytes(), source instanceof TextColumn ? 4 : 0, plain.size());
    }
}
