package dev.aviary.shared.parquet.encoding;

import java.util.Arrays;

/** A growing, reusable array of bytes. {@link #SLACK} spare bytes always follow its content. */
public final class ByteSink {
    /** Lets loops load and store whole words and vectors without a special case for the last values. */
    public static final int SLACK = 128;

    private static final int MAX_BYTES = Integer.MAX_VALUE - 2 * SLACK;

    private byte[] bytes = new byte[SLACK];
    private int size;

    /** The backing array, until the sink next grows. */
    public byte[] bytes() {
        return bytes;
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    /** Adds bytes for the caller to fill, and returns where they start. */
    public int extend(long count) {
        long needed = size + count;
        if (needed > bytes.length - SLACK) {
            MalformedException.check(needed <= MAX_BYTES, "one row group holds over 2 GiB of it");
            bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_BYTES, Math.max(needed, 2L * size)) + SLACK);
        }
        int start = size;
        size = (int) needed;
        return start;
    }

    public void truncate(int newSize) {
        size = newSize;
    }

    public void write(byte[] source, int start, int length) {
        int at = extend(length);
        System.arraycopy(source, start, bytes, at, length);
    }

    /** Writes the lowest {@code count} bytes of a value, lowest first. */
    public void writeLittleEndian(long value, int count) {
        int at = extend(count);
        LittleEndian.putLong(bytes, at, value);
    }

    public void writeVarint(int value) {
        int rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            writeLittleEndian(rest | 0x80, 1);
        }
        writeLittleEndian(rest, 1);
    }

    /** Reads the content, until the sink next changes. */
    public ByteCursor cursor() {
        return new ByteCursor(bytes, 0, size);
    }
}
