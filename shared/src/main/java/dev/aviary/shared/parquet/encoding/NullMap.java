package dev.aviary.shared.parquet.encoding;

import org.jspecify.annotations.Nullable;

/** Gathers the NULL bits of one chunk, a word at a time. It takes no memory until it meets a NULL. */
public final class NullMap {
    private final int capacity;
    private long @Nullable [] bits;
    private int rows;
    private int nulls;

    public NullMap(int capacity) {
        this.capacity = capacity;
    }

    public int rows() {
        return rows;
    }

    public int nulls() {
        return nulls;
    }

    /** A bit for each row, set where it is NULL; null if none is. */
    public long @Nullable [] bits() {
        return bits;
    }

    public void addRun(boolean isNull, int count) {
        if (isNull) {
            for (int left = count; left > 0; left -= Long.SIZE) {
                add(-1L, Math.min(left, Long.SIZE));
            }
        } else {
            rows += count;
        }
    }

    /** Adds levels in the oldest encoding, which packs them highest bit first. */
    public void addReversedLevels(ByteCursor source, int count) {
        for (int left = count; left > 0; left -= Byte.SIZE) {
            add(~Integer.reverse(source.readByte()) >>> 24, Math.min(left, Byte.SIZE));
        }
    }

    /** Packed levels of one bit are the NULL bits already, but inverted. */
    void addLevels(byte[] bytes, int start, int count) {
        for (int done = 0; done < count; done += Long.SIZE) {
            add(~LittleEndian.getLong(bytes, start + done / 8), Math.min(count - done, Long.SIZE));
        }
    }

    private void add(long word, int count) {
        long added = word & -1L >>> -count;
        if (bits == null && added != 0) {
            // One spare word, so that the carry below needs no test.
            bits = new long[(capacity >>> 6) + 2];
        }
        if (bits != null) {
            bits[rows >>> 6] |= added << rows;
            bits[(rows >>> 6) + 1] |= added >>> 1 >>> (63 - (rows & 63));
            nulls += Long.bitCount(added);
        }
        rows += count;
    }
}
