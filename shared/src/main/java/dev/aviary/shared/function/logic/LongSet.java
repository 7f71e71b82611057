package dev.aviary.shared.function.logic;

import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.function.kernel.Range;
import java.util.Arrays;

/** A fixed set of longs: a bitmap if they lie close together, and otherwise a hash table. */
sealed interface LongSet {
    int MAX_BITMAP_SPAN = 1 << 18;

    /** Writes 1 for each value that is in the set, and 0 for the others. */
    void find(long[] values, long[] out, int rows);

    static LongSet of(LongColumn members) {
        Range range = Range.measure(members);
        return range.spansLessThan(MAX_BITMAP_SPAN) ? new Bitmap(members, range) : new Hashed(members);
    }

    /** Has one clear bit past its range, to which every value outside is sent. */
    final class Bitmap implements LongSet {
        private final long first;
        private final long outside;
        private final long[] bits;

        private Bitmap(LongColumn members, Range range) {
            first = range.min();
            outside = range.max() - first + 1;
            bits = new long[Bits.words((int) outside + 1)];
            for (int i = 0; i < members.size(); i++) {
                Bits.set(bits, (int) (members.get(i) - first));
            }
        }

        @Override
        public void find(long[] values, long[] out, int rows) {
            for (int row = 0; row < rows; row++) {
                long offset = values[row] - first;
                long bit = offset ^ ((offset ^ outside) & ((offset | (outside - offset)) >> 63));
                out[row] = bits[(int) (bit >>> 6)] >>> bit & 1;
            }
        }
    }

    /** Open addressing, at most a quarter full. One member marks the free slots, and is looked for apart. */
    final class Hashed implements LongSet {
        private final long free;
        private final long[] slots;

        private Hashed(LongColumn members) {
            free = members.get(0);
            slots = new long[Integer.highestOneBit(members.size()) * 8];
            Arrays.fill(slots, free);
            for (int i = 1; i < members.size(); i++) {
                slots[slotOf(members.get(i))] = members.get(i);
            }
        }

        @Override
        public void find(long[] values, long[] out, int rows) {
            for (int row = 0; row < rows; row++) {
                out[row] = slots[slotOf(values[row])] == values[row] ? 1 : 0;
            }
        }

        private int slotOf(long value) {
            int slot = (int) ((value * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(slots.length - 1L));
            while (slots[slot] != value && slots[slot] != free) {
                slot = (slot + 1) & (slots.length - 1);
            }
            return slot;
        }
    }
}
