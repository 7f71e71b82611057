package dev.aviary.shared.parquet.encoding;

import static dev.aviary.shared.parquet.encoding.LittleEndian.getLong;

/** Numbers of a fixed number of bits laid end to end, lowest bit first. Eight of them fill whole bytes. */
public final class BitPacking {
    private BitPacking() {}

    /** Unpacks numbers of up to 32 bits. */
    public static void unpack(ByteCursor source, int width, int count, Indices into) {
        int from = source.take(((long) count * width + 7) / 8);
        int to = into.extend(count);
        byte[] bytes = source.bytes();
        int[] out = into.array();
        int mask = (int) ((1L << width) - 1);
        for (int i = 0; i < count; i++) {
            long bit = (long) i * width;
            out[to + i] = (int) (getLong(bytes, from + (int) (bit >>> 3)) >>> (bit & 7)) & mask;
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
