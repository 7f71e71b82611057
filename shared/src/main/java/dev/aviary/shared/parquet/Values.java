package dev.aviary.shared.parquet;

import dev.aviary.shared.column.BytesColumn;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.DoubleColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.WideColumn;
import dev.aviary.shared.parquet.encoding.ByteSink;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Lane;
import java.util.Arrays;

/**
 * The distinct or plain values of one chunk, without NULLs, in arrays that serve chunk after chunk. Numbers lie in
 * words: one for a long, one for a double's bits, and two for a wide value, lower first. Bytes lie end to end.
 */
final class Values {
    private DataType type = DataType.NULL;
    private int count;
    private long[] words = {};
    private int[] offsets = {0};
    private ByteSink bytes = new ByteSink();
    private long min;
    private long max;

    void reset(DataType newType) {
        type = newType;
        count = 0;
        if (newType.lane() == Lane.BYTES) {
            // Not reused, since the chunk will keep it.
            bytes = new ByteSink();
        }
    }

    DataType type() {
        return type;
    }

    int count() {
        return count;
    }

    long[] words() {
        return words;
    }

    int[] offsets() {
        return offsets;
    }

    ByteSink bytes() {
        return bytes;
    }

    /** Adds values for the caller to fill, and returns the index of the first. */
    int extend(int more) {
        int first = count;
        count += more;
        if (type.lane() != Lane.BYTES) {
            reserveWords();
        } else if (offsets.length <= count) {
            offsets = Arrays.copyOf(offsets, Math.max(count + 1, 2 * first));
        }
        return first;
    }

    /** Makes room for the values in another type, to which the caller converts them. */
    void retype(DataType newType) {
        type = newType;
        if (newType.lane() != Lane.BYTES) {
            reserveWords();
        }
    }

    /** Finds the least and the greatest value in the long lane. */
    void measure() {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        long[] all = words;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, all[i]);
            greatest = Math.max(greatest, all[i]);
        }
        min = least;
        max = greatest;
    }

    long min() {
        return min;
    }

    long max() {
        return max;
    }

    /** The bytes, for a chunk to keep: copied only if much of the array is spare. */
    byte[] takeBytes() {
        byte[] all = bytes.bytes();
        return all.length - bytes.size() > bytes.size() / 16 ? Arrays.copyOf(all, bytes.size()) : all;
    }

    /** The values as a column of their own. */
    Column toColumn() {
        return switch (type.lane()) {
            case LONG -> {
                LongColumn longs = new LongColumn();
                System.arraycopy(words, 0, longs.reset(count), 0, count);
                yield longs;
            }
            case DOUBLE -> {
                double[] doubles = new double[count];
                for (int i = 0; i < doubles.length; i++) {
                    doubles[i] = Double.longBitsToDouble(words[i]);
                }
                yield DoubleColumn.wrap(doubles, count, null);
            }
            case WIDE -> WideColumn.wrap(Arrays.copyOf(words, 2 * count), count, null);
            case BYTES -> BytesColumn.wrap(takeBytes(), Arrays.copyOf(offsets, count + 1), count, null);
        };
    }

    long retainedBytes() {
        return 8L * words.length + 4L * offsets.length + bytes.bytes().length;
    }

    private void reserveWords() {
        int needed = type.lane() == Lane.WIDE ? 2 * count : count;
        if (words.length < needed) {
            words = Arrays.copyOf(words, Math.max(needed, words.length + words.length / 2));
        }
    }
}
