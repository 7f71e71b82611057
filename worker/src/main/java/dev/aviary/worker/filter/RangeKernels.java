package dev.aviary.worker.filter;

import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.PackedChunk;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Finds the rows of a packed chunk that lie in a range, comparing elements in their own width, 64 rows to a word. */
final class RangeKernels {
    private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Short> SHORTS = ShortVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;

    /** Short calls, so that the compiler sees these methods early and often. */
    private static final int WORDS_PER_CALL = 32;

    private RangeKernels() {}

    /** Sets the bit of each row in {@code [low, high]}, NULL or not, and leaves the other bits alone. */
    static void mark(PackedChunk chunk, long low, long high, long[] marks) {
        long from = Math.max(low, chunk.min());
        long to = Math.min(high, chunk.max());
        if (from > to) {
            return;
        }
        long first = from - chunk.base();
        long last = to - chunk.base();
        int wholeWords = chunk.rows() >>> 6;
        for (int w = 0; w < wholeWords; w += WORDS_PER_CALL) {
            int end = Math.min(wholeWords, w + WORDS_PER_CALL);
            switch (chunk.elements()) {
                case byte[] bytes -> mark(bytes, (byte) first, (byte) last, marks, w, end);
                case short[] shorts -> mark(shorts, (short) first, (short) last, marks, w, end);
                case int[] ints -> mark(ints, (int) first, (int) last, marks, w, end);
                default -> mark((long[]) chunk.elements(), first, last, marks, w, end);
            }
        }
        for (int row = wholeWords << 6; row < chunk.rows(); row++) {
            if (chunk.get(row) >= from && chunk.get(row) <= to) {
                Bits.set(marks, row);
            }
        }
    }

    private static void mark(byte[] elements, byte low, byte high, long[] marks, int fromWord, int toWord) {
        for (int w = fromWord; w < toWord; w++) {
            long bits = 0;
            for (int lane = 0; lane < 64; lane += BYTES.length()) {
                ByteVector values = ByteVector.fromArray(BYTES, elements, (w << 6) + lane);
                bits |= values.compare(VectorOperators.GE, low)
                                .and(values.compare(VectorOperators.LE, high))
                                .toLong()
                        << lane;
            }
            marks[w] |= bits;
        }
    }

    private static void mark(short[] elements, short low, short high, long[] marks, int fromWord, int toWord) {
        for (int w = fromWord; w < toWord; w++) {
            long bits = 0;
            for (int lane = 0; lane < 64; lane += SHORTS.length()) {
                ShortVector values = ShortVector.fromArray(SHORTS, elements, (w << 6) + lane);
                bits |= values.compare(VectorOperators.GE, low)
                                .and(values.compare(VectorOperators.LE, high))
                                .toLong()
                        << lane;
            }
            marks[w] |= bits;
        }
    }

    private static void mark(int[] elements, int low, int high, long[] marks, int fromWord, int toWord) {
        for (int w = fromWord; w < toWord; w++) {
            long bits = 0;
            for (int lane = 0; lane < 64; lane += INTS.length()) {
                IntVector values = IntVector.fromArray(INTS, elements, (w << 6) + lane);
                bits |= values.compare(VectorOperators.GE, low)
                                .and(values.compare(VectorOperators.LE, high))
                                .toLong()
                        << lane;
            }
            marks[w] |= bits;
        }
    }

    private static void mark(long[] elements, long low, long high, long[] marks, int fromWord, int toWord) {
        for (int w = fromWord; w < toWord; w++) {
            long bits = 0;
            for (int lane = 0; lane < 64; lane += LONGS.length()) {
                LongVector values = LongVector.fromArray(LONGS, elements, (w << 6) + lane);
                bits |= values.compare(VectorOperators.GE, low)
                                .and(values.compare(VectorOperators.LE, high))
                                .toLong()
                        << lane;
            }
            marks[w] |= bits;
        }
    }
}
