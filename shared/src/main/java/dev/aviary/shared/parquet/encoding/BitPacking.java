package dev.aviary.shared.parquet.encoding;

import static dev.aviary.shared.parquet.encoding.LittleEndian.getLong;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** Numbers of a fixed number of bits laid end to end, lowest bit first. Eight of them fill whole bytes. */
public final class BitPacking {
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Byte> BYTES = INTS.withLanes(byte.class);

    /** A vector must hold whole groups of eight, and stay within the slack that follows the arrays. */
    private static final boolean VECTORS = INTS.length() == 8 || INTS.length() == 16;

    /** The widest number that lies within four bytes, whichever bit it starts at. */
    private static final int MAX_VECTOR_WIDTH = 25;

    /** By width: the four bytes that each lane's number starts in, and the bits before it in the first of them. */
    private static final byte[] LANE_BYTES = new byte[(MAX_VECTOR_WIDTH + 1) * BYTES.length()];

    private static final int[] LANE_SHIFTS = new int[(MAX_VECTOR_WIDTH + 1) * INTS.length()];

    static {
        for (int i = 0; i < LANE_SHIFTS.length; i++) {
            int firstBit = (i / INTS.length()) * (i % INTS.length());
            LANE_SHIFTS[i] = firstBit & 7;
            LittleEndian.putInt(LANE_BYTES, 4 * i, (firstBit >> 3) * 0x01010101 + 0x03020100);
        }
    }

    private BitPacking() {}

    /** Unpacks numbers of up to 32 bits. */
    public static void unpack(ByteCursor source, int width, int count, Indices into) {
        int from = source.take(((long) count * width + 7) / 8);
        int to = into.extend(count);
        if (VECTORS && width <= MAX_VECTOR_WIDTH) {
            unpackVectors(source.bytes(), from, width, into.array(), to, to + count);
        } else {
            unpackWords(source.bytes(), from, width, into.array(), to, to + count);
        }
    }

    private static void unpackVectors(byte[] bytes, int start, int width, int[] out, int first, int end) {
        VectorShuffle<Byte> gather =
                ByteVector.fromArray(BYTES, LANE_BYTES, width * BYTES.length()).toShuffle();
        IntVector shifts = IntVector.fromArray(INTS, LANE_SHIFTS, width * INTS.length());
        int mask = (1 << width) - 1;
        int step = INTS.length() / 8 * width;
        for (int to = first, from = start; to < end; to += INTS.length(), from += step) {
            ByteVector.fromArray(BYTES, bytes, from)
                    .rearrange(gather)
                    .reinterpretAsInts()
                    .lanewise(VectorOperators.LSHR, shifts)
                    .and(mask)
                    .intoArray(out, to);
        }
    }

    /** A load holds at least 57 whole bits, so it gives four numbers of up to 14. */
    static void unpackWords(byte[] bytes, int start, int width, int[] out, int first, int end) {
        int mask = (int) ((1L << width) - 1);
        int numbersPerLoad = width <= 14 ? 4 : 1;
        long bit = 8L * start;
        for (int to = first; to < end; to += numbersPerLoad, bit += (long) numbersPerLoad * width) {
            long word = getLong(bytes, (int) (bit >>> 3)) >>> (bit & 7);
            out[to] = (int) word & mask;
            if (numbersPerLoad == 4) {
                out[to + 1] = (int) (word >>> width) & mask;
                out[to + 2] = (int) (word >>> (2 * width)) & mask;
                out[to + 3] = (int) (word >>> (3 * width)) & mask;
            }
        }
    }

    /** One number of up to 64 bits. */
    static long get(byte[] bytes, int start, int width, int index) {
        long bit = (long) index * width;
        int at = start + (int) (bit >>> 3);
        int shift = (int) bit & 7;
        // Two shifts, because one by 64 would shift by nothing.
        long value = getLong(bytes, at) >>> shift | (long) bytes[at + 8] << 1 << (63 - shift);
        return width == 0 ? 0 : value & -1L >>> -width;
    }

    /** Packs numbers of up to 32 bits, and pads them to a multiple of eight. */
    public static void pack(int[] values, int count, int width, ByteSink into) {
        int at = into.extend((count + 7L) / 8 * width);
        byte[] bytes = into.bytes();
        long pending = 0;
        int bits = 0;
        for (int i = 0, padded = (count + 7) & ~7; i < padded; i++) {
            pending |= i < count ? (long) values[i] << bits : 0;
            bits += width;
            LittleEndian.putLong(bytes, at, pending);
            at += bits >>> 3;
            pending >>>= bits & ~7;
            bits &= 7;
        }
    }
}
