package dev.aviary.worker.aggregate;

import dev.aviary.shared.column.BytesColumn;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.TextColumn;
import dev.aviary.shared.column.WideColumn;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.plan.StateKind;
import dev.aviary.shared.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Sums 128-bit decimals in 192 bits, so that whether a sum overflows never depends on the order of its rows. A state is
 * the three words as a 24-byte big-endian number.
 */
final class WideSumAccumulator implements Accumulator {
    private static final int STATE_BYTES = 24;
    private static final BigInteger TOO_LARGE = BigInteger.TEN.pow(DataType.MAX_DECIMAL_DIGITS);

    private final DataType resultType;
    private final BytesColumn states = new BytesColumn();
    private final WideColumn results = new WideColumn();
    private final ByteBuffer scratch = ByteBuffer.allocate(STATE_BYTES);

    /** Three for each group, the lowest first. */
    private long[] words = {};

    WideSumAccumulator(DataType argument) {
        resultType = StateKind.SUM.resultType(argument);
    }

    @Override
    public void ensure(int groups) {
        if (words.length < 3 * groups) {
            words = Arrays.copyOf(words, 3 * Accumulator.capacityFor(groups));
        }
    }

    @Override
    public void update(Column column, Groups groups) {
        WideColumn values = (WideColumn) column;
        int[] ids = groups.each();
        for (int row = 0; row < groups.rows; row++) {
            if (!values.isNull(row)) {
                add(ids[row], values.high(row) >> 63, values.high(row), values.low(row));
            }
        }
    }

    @Override
    public void merge(Column column, Groups groups) {
        TextColumn blobs = (TextColumn) column;
        ByteBuffer bytes = ByteBuffer.wrap(blobs.bytes());
        int[] ids = groups.each();
        for (int row = 0; row < groups.rows; row++) {
            if (!blobs.isNull(row)) {
                int at = blobs.start(row);
                add(ids[row], bytes.getLong(at), bytes.getLong(at + 8), bytes.getLong(at + 16));
            }
        }
    }

    @Override
    public Column states(int firstGroup, int count) {
        states.clear();
        for (int group = firstGroup; group < firstGroup + count; group++) {
            states.append(bytesOf(group), 0, STATE_BYTES);
        }
        return states;
    }

    @Override
    public Column finish(int firstGroup, int count) {
        results.clear();
        for (int group = firstGroup; group < firstGroup + count; group++) {
            BigInteger sum = new BigInteger(bytesOf(group));
            if (sum.abs().compareTo(TOO_LARGE) >= 0) {
                throw new AviaryException(
                        ErrorCode.OVERFLOW,
                        "Overflow: the sum %s does not fit %s"
                                .formatted(new BigDecimal(sum, resultType.scale()).toPlainString(), resultType));
            }
            results.append(sum);
        }
        return results;
    }

    @Override
    public long retainedBytes() {
        return 8L * words.length;
    }

    private byte[] bytesOf(int group) {
        return scratch.putLong(0, words[3 * group + 2])
                .putLong(8, words[3 * group + 1])
                .putLong(16, words[3 * group])
                .array();
    }

    private void add(int group, long top, long high, long low) {
        int at = 3 * group;
        long newLow = words[at] + low;
        long newHigh = words[at + 1] + high + carryOut(words[at], low, newLow);
        words[at + 2] += top + carryOut(words[at + 1], high, newHigh);
        words[at + 1] = newHigh;
        words[at] = newLow;
    }

    /** A sum carries if both top bits were set, or if one was and the sum's is not. */
    private static long carryOut(long left, long right, long sum) {
        return ((left & right) | ((left | right) & ~sum)) >>> 63;
    }
}
