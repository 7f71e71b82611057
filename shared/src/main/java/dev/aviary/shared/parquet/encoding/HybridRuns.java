package dev.aviary.shared.parquet.encoding;

import static dev.aviary.shared.parquet.encoding.MalformedException.check;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The encoding of definition levels and dictionary indices, in which each run starts with a varint.
 *
 * <pre>
 * (repeats &lt;&lt; 1)     | one value, in whole bytes
 * (groups &lt;&lt; 1) | 1  | 8 * groups values, bit-packed
 * </pre>
 */
public final class HybridRuns {
    private HybridRuns() {}

    public static void decodeIndices(ByteCursor source, int width, int count, Indices into) {
        check(width <= Integer.SIZE, "a page's indices are wider than 32 bits");
        int mask = (int) ((1L << width) - 1);
        for (int left = count; left > 0; ) {
            long header = source.readVarint();
            int length = runLength(header, left);
            if (packed(header)) {
                BitPacking.unpack(source, width, length, into);
            } else {
                int value = LittleEndian.getInt(source.bytes(), source.take((width + 7) / 8)) & mask;
                int at = into.extend(length);
                Arrays.fill(into.array(), at, at + length, value);
            }
            left -= length;
        }
    }

    /** Decodes the levels of a flat, optional column, where 0 means NULL. */
    public static void decodeLevels(ByteCursor source, int count, NullMap into) {
        for (int left = count; left > 0; ) {
            long header = source.readVarint();
            int length = runLength(header, left);
            if (packed(header)) {
                into.addLevels(source.bytes(), source.take((length + 7) / 8), length);
            } else {
                int level = source.readByte();
                check(level <= 1, "a definition level is too high for a flat column");
                into.addRun(level == 0, length);
            }
            left -= length;
        }
    }

    /** Writes one packed run, which is the fastest kind to read. The codec takes out what repeats. */
    public static void encodeIndices(int[] indices, int count, int width, ByteSink into) {
        into.writeVarint(((count + 7) / 8) << 1 | 1);
        BitPacking.pack(indices, count, width, into);
    }

    /** Writes the levels of rows that all have values, if there are no NULL bits. */
    public static void encodeLevels(long @Nullable [] nullBits, int rows, ByteSink into) {
        if (nullBits == null) {
            into.writeVarint(rows << 1);
            into.writeLittleEndian(1, 1);
            return;
        }
        int bytes = (rows + 7) / 8;
        into.writeVarint(bytes << 1 | 1);
        for (int done = 0; done < bytes; done += 8) {
            into.writeLittleEndian(~nullBits[done / 8], Math.min(8, bytes - done));
        }
    }

    private static boolean packed(long header) {
        return (header & 1) != 0;
    }

    /** The last run may be padded beyond the page's values. */
    private static int runLength(long header, int left) {
        check(header >>> 32 == 0, "a run in a page is too long");
        return (int) Math.min(packed(header) ? header >>> 1 << 3 : header >>> 1, left);
    }
}
