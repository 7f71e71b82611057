package dev.aviary.shared.parquet.encoding;

import static dev.aviary.shared.parquet.encoding.MalformedException.check;

/**
 * Rewrites the rarer encodings as PLAIN, so that one decoder knows the types. The decoders of parquet-java would do,
 * but they allocate whatever a page's header claims.
 */
public final class Transcoding {
    private static final int MAX_BLOCK_VALUES = 1 << 24;

    private Transcoding() {}

    /** BYTE_STREAM_SPLIT: the first bytes of all values, then the second bytes, and so on. */
    public static void joinStreams(ByteCursor source, int count, int width, ByteSink plain) {
        check(source.remaining() == (long) count * width, "a page's byte streams have the wrong length");
        int from = source.take(source.remaining());
        int to = plain.extend((long) count * width);
        byte[] in = source.bytes();
        byte[] out = plain.bytes();
        for (int stream = 0; stream < width; stream++, from += count) {
            for (int i = 0; i < count; i++) {
                out[to + stream + i * width] = in[from + i];
            }
        }
    }

    /**
     * DELTA_BINARY_PACKED: a first value, then blocks of differences. A block has a least difference, and miniblocks
     * that pack what each adds to it, in a width of their own.
     */
    public static void addDeltas(ByteCursor source, int count, int width, ByteSink plain) {
        long blockValues = source.readVarint();
        long miniblocks = source.readVarint();
        check(
                miniblocks > 0
                        && miniblocks <= blockValues
                        && blockValues <= MAX_BLOCK_VALUES
                        && blockValues % (8 * miniblocks) == 0,
                "a page's delta blocks have an impossible size");
        check(source.readVarint() == count, "a page's deltas and its header differ in their number of values");
        int miniblockValues = (int) (blockValues / miniblocks);
        long value = source.readZigZag();
        plain.writeLittleEndian(value, width);
        byte[] in = source.bytes();
        for (int left = count - 1; left > 0; ) {
            long leastDelta = source.readZigZag();
            ByteCursor widths = source.slice(miniblocks);
            while (left > 0 && widths.remaining() > 0) {
                int bits = widths.readByte();
                check(bits <= Long.SIZE, "a page's deltas are wider than 64 bits");
                int taken = Math.min(left, miniblockValues);
                int from = source.take(((long) taken * bits + 7) / 8);
                // The last miniblock is padded, though some writers leave that off at the end of a page.
                source.take(Math.min(source.remaining(), (miniblockValues - taken) * (long) bits / 8));
                int to = plain.extend((long) taken * width);
                byte[] out = plain.bytes();
                for (int i = 0; i < taken; i++) {
                    value += leastDelta + BitPacking.get(in, from, bits, i);
                    LittleEndian.putLong(out, to + i * width, value);
                }
                left -= taken;
            }
        }
    }

    /** DELTA_LENGTH_BYTE_ARRAY: all lengths as deltas, then all bytes. */
    public static void joinLengths(ByteCursor source, int count, ByteSink plain) {
        ByteCursor lengths = integers(source, count);
        for (int i = 0; i < count; i++) {
            int length = lengths.readInt();
            plain.writeLittleEndian(length, 4);
            plain.write(source.bytes(), source.take(length), length);
        }
    }

    /**
     * DELTA_BYTE_ARRAY: how much each value shares with the one before, then the rests as lengths and bytes.
     *
     * @param width the length of every value, or a negative number if they vary
     */
    public static void joinPrefixes(ByteCursor source, int count, int width, ByteSink plain) {
        ByteCursor prefixes = integers(source, count);
        ByteCursor suffixes = integers(source, count);
        int previous = 0;
        int length = 0;
        for (int i = 0; i < count; i++) {
            int prefix = prefixes.readInt();
            int suffix = suffixes.readInt();
            int from = source.take(suffix);
            check(prefix >= 0 && prefix <= length, "a value shares more with the one before than that has");
            length = prefix + suffix;
            if (width < 0) {
                plain.writeLittleEndian(length, 4);
            } else {
                check(length == width, "a value of fixed length has another length");
            }
            int start = plain.size();
            plain.write(plain.bytes(), previous, prefix);
            plain.write(source.bytes(), from, suffix);
            previous = start;
        }
    }

    private static ByteCursor integers(ByteCursor source, int count) {
        ByteSink plain = new ByteSink();
        addDeltas(source, count, 4, plain);
        return plain.cursor();
    }
}
