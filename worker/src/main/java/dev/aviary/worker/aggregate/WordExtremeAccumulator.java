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
    private final LongColumn scratch = new LongColumn();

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
        long[] flipped = flipped(words);
        if (mayHoldNothingWord) {
            int[] ids = groups.each();
            for (int row = 0; row < groups.rows; row++) {
                if (flipped[row] == NOTHING && !words.isNull(row)) {
                    holdsNothingWord.set(ids[row]);
                }
            }
        }
        if (groups.uniform) {
            least[groups.ids[0]] = leastOf(flipped, groups.rows, least[groups.ids[0]]);
        } else {
            lower(flipped, groups.ids, groups.rows, least);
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

    /** The words to take the minimum of, with a NULL as the word that changes nothing. */
    private long[] flipped(LongColumn words) {
        long[] values = words.values();
        long[] flipped = scratch.reset(words.size());
        for (int row = 0; row < words.size(); row++) {
            flipped[row] = values[row] ^ flip;
        }
        for (int w = 0; words.hasNulls() && w < Bits.words(words.size()); w++) {
            for (long bits = words.nullBits()[w]; bits != 0; bits &= bits - 1) {
                flipped[w << 6 | Long.numberOfTrailingZeros(bits)] = NOTHING;
            }
        }
        return flipped;
    }

    private static long leastOf(long[] words, int rows, long start) {
        long best = start;
        for (int row = 0; row < rows; row++) {
            best = Math.min(best, words[row]);
        }
        return best;
    }

    private static void lower(long[] words, int[] ids, int rows, long[] least) {
        for (int row = 0; row < rows; row++) {
            if (words[row] < least[ids[row]]) {
                least[ids[row]] = words[row];
            }
        }
    }
}
