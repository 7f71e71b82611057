package dev.aviary.shared.parquet;

import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.DoubleColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.TextColumn;
import dev.aviary.shared.column.WideColumn;
import dev.aviary.shared.parquet.ParquetColumn.Storage;
import dev.aviary.shared.parquet.encoding.ByteSink;
import dev.aviary.shared.parquet.encoding.MalformedException;
import dev.aviary.shared.type.DataType;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** A chunk's least and greatest value as its statistics give them, in plain encoding but with no length before. */
final class ChunkBounds {
    /** Longer bounds would cost more in every cached footer than they save by pruning. */
    static final int MAX_BYTES = 128;

    private final byte[] min;
    private final byte[] max;
    private final boolean freeOfNaN;

    /** Every query with a filter asks again, and nearly always for the same type. */
    private volatile @Nullable Decoded latest;

    private record Decoded(DataType type, @Nullable ValueRange range) {}

    private ChunkBounds(byte[] min, byte[] max, boolean freeOfNaN) {
        this.min = min;
        this.max = max;
        this.freeOfNaN = freeOfNaN;
    }

    /**
     * Takes what is safe from a chunk's statistics.
     *
     * @param ordered whether the writer is known to sort each type in its own order; early ones sorted all as signed
     */
    static @Nullable ChunkBounds of(Statistics statistics, Storage storage, boolean ordered) {
        boolean current = statistics.isSetMin_value() && statistics.isSetMax_value();
        boolean trusted = switch (storage.layout()) {
            case BOOLEAN, SIGNED, MILLISECONDS, NANOSECONDS -> true;
            case FLOATING -> storage.valueBytes() > 2 || current;
            case UNSIGNED, BIG_ENDIAN_DECIMAL, BYTES, UUID -> current && ordered;
            case JULIAN_TIMESTAMP, INTERVAL, NESTED -> false;
        };
        byte[] min = current ? statistics.getMin_value() : statistics.getMin();
        byte[] max = current ? statistics.getMax_value() : statistics.getMax();
        return trusted && usable(min, storage) && usable(max, storage)
                ? new ChunkBounds(min, max, statistics.isSetNan_count() && statistics.getNan_count() == 0)
                : null;
    }

    private static boolean usable(byte @Nullable [] bound, Storage storage) {
        return bound != null
                && bound.length <= MAX_BYTES
                && (storage.valueBytes() == Storage.VARIABLE || bound.length == storage.valueBytes());
    }

    long retainedBytes() {
        return 176 + 2L * (min.length + max.length);
    }

    @Nullable
    ValueRange range(ParquetColumn column, DataType as) {
        Decoded known = latest;
        if (known == null || !known.type().equals(as)) {
            known = new Decoded(as, decode(column, as));
            latest = known;
        }
        return known.range();
    }

    /** Decodes the bounds just as values are. Every conversion keeps order, so they stay bounds. */
    private @Nullable ValueRange decode(ParquetColumn column, DataType as) {
        ByteSink plain = new ByteSink();
        for (byte[] bound : List.of(min, max)) {
            if (column.storage().valueBytes() == Storage.VARIABLE) {
                plain.writeLittleEndian(bound.length, 4);
            }
            plain.write(bound, 0, bound.length);
        }
        Values values = new Values();
        values.reset(column.type());
        try {
            PlainDecoder.decode(plain.cursor(), 2, column.storage(), values);
            Conversion.apply(values, as);
        } catch (MalformedException _) {
            // Text cut short inside a character, or a number beyond the declared type.
            return null;
        }
        return ordered(values.toColumn(), column.type(), as);
    }

    private @Nullable ValueRange ordered(Column pair, DataType inFile, DataType as) {
        boolean inOrder = switch (pair) {
            case LongColumn longs -> longs.get(0) <= longs.get(1);
            case DoubleColumn doubles -> doubles.get(0) <= doubles.get(1);
            case WideColumn wide -> WideColumn.compare(wide.high(0), wide.low(0), wide.high(1), wide.low(1)) <= 0;
            case TextColumn text -> text.compare(0, text, 1) <= 0;
        };
        if (!inOrder) {
            return null;
        }
        if (pair instanceof DoubleColumn doubles) {
            // Statistics leave NaN out, and may give either zero for the other.
            double upper = inFile.floating() && !freeOfNaN ? Double.NaN : doubles.get(1) + 0.0;
            return new ValueRange(doubles.get(0) == 0 ? -0.0 : doubles.get(0), upper);
        }
        return new ValueRange(
                Objects.requireNonNull(Cells.get(pair, 0, as)), Objects.requireNonNull(Cells.get(pair, 1, as)));
    }
}
