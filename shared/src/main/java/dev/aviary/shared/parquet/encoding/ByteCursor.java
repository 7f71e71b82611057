package dev.aviary.shared.parquet.encoding;

/** Reads through a range of a {@link ByteSink}, so it is safe to load, and ignore, a little past any position. */
public final class ByteCursor {
    private final byte[] bytes;
    private final int end;
    private int position;

    ByteCursor(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.position = start;
        this.end = end;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int position() {
        return position;
    }

    public int remaining() {
        return end - position;
    }

    /** Steps over some bytes, and returns where they start. */
    public int take(long count) {
        MalformedException.check(count >= 0 && count <= end - position, "a page ends before its values do");
        int start = position;
        position += (int) count;
        return start;
    }

    /** Steps over some bytes, and returns a cursor for them. */
    public ByteCursor slice(long count) {
        int start = take(count);
        return new ByteCursor(bytes, start, position);
    }

    public int readByte() {
        return bytes[take(1)] & 0xFF;
    }

    public int readInt() {
        return LittleEndian.getInt(bytes, take(4));
    }

    long readVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw new MalformedException("a number in a page is too long");
    }

    long readZigZag() {
        long value = readVarint();
        return value >>> 1 ^ -(value & 1);
    }
}
