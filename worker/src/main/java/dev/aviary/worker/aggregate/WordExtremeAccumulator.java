package dev.aviary.worker.aggregate;

import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.DoubleColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.type.DataType;
import dev.aviary.worker.key.FixedCoder;
import java.util.Arrays;
import java.util.BitSet;

/** The least or greatest of longs or doubles. It always keeps a minimum: for a maximum, of the words' complements. */
final class WordExtremeAccumulator implements Accumulator {
    private static final long NOTHING = Long.MAX_VALUE;

    private final FixedCoder coder;
    private final Column out;
    private final long flip;

    /** The groups that really hold the word that otherwise means no value. */
    private final BitSet holdsNothingWord = new BitSet();

    private long[] least = {};

    WordExtremeAccumulator(DataType type, boolean max) {
        coder = FixedCoder.of(type);
        out = Column.of(type);
        flip = max ? -1 : 0;
    }

    @Override
    public void ensure(int groups) {
        int old = least.length;
        if (old < groups) {
            least = Arrays.copyOf(least, Accumulator.capacityFor(groups));
            Arrays.fill(least, old, least.length, NOTHING);
        }
    }

    @Override
    public void update(Column column, Groups groups) {
        LongColumn words = coder.encode(column)[0];
        boolean mayHoldNothingWord = ((flip == 0 ? words.max() : words.min()) ^ flip) == NOTHING;
        if (words.hasNulls() || mayHoldNothingWord) {
            updateCarefully(words, groups.each(), groups.rows);
        } else if (groups.uniform) {
            least[groups.ids[0]] = leastOf(words.values(), groups.rows, least[groups.ids[0]]);
        } else {
            long[] values = words.values();
            int[] ids = groups.ids;
            for (int row = 0; row < groups.rows; row++) {
                if ((values[row] ^ flip) < least[ids[row]]) {
                    least[ids[row]] = values[row] ^ flip;
                }
            }
        }
    }

    @Override
    public Column states(int firstGroup, int count) {
        out.clear();
        for (int group = firstGroup; group < firstGroup + count; group++) {
            if (least[group] == NOTHING && !holdsNothingWord.get(group)) {
                out.appendNull();
            } else if (out instanceof DoubleColumn doubles) {
                doubles.append(FixedCoder.fromOrderedBits(least[group] ^ flip));
            } else {
                ((LongColumn) out).append(least[group] ^ flip);
            }
        }
        return out;
    }

    @Override
    public long retainedBytes() {
        return 8L * least.length;
    }

    private long leastOf(long[] values, int rows, long start) {
        long best = start;
        for (int row = 0; row < rows; row++) {
            best = Math.min(best, values[row] ^ flip);
        }
        return best;
    }

    private void updateCarefully(LongColumn words, int[] ids, int rows) {
        long[] values = words.values();
        long[] nulls = words.nullBits();
        for (int w = 0, end = Bits.words(rows); w < end; w++) {
            for (long bits = ~nulls[w] & Bits.within(rows, w); bits != 0; bits &= bits - 1) {
                int row = w << 6 | Long.numberOfTrailingZeros(bits);
                long word = values[row] ^ flip;
                if (word < least[ids[row]]) {
                    least[ids[row]] = word;
                } else if (word == NOTHING) {
                    holdsNothingWord.set(ids[row]);
                }
            }
        }
    }
}
