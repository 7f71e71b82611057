package dev.aviary.shared.function.kernel;

import dev.aviary.shared.column.TextColumn;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A movable view of some UTF-8 bytes, so that text functions make no object for a row. */
public final class Slice {
    private byte[] bytes = {};
    private int start;
    private int end;

    public Slice point(byte[] source, int from, int to) {
        // Storing a reference costs a collector's barrier, and rows mostly share their array.
        if (bytes != source) {
            bytes = source;
        }
        start = from;
        end = to;
        return this;
    }

    public Slice point(TextColumn column, int row) {
        return point(column.bytes(), column.start(row), column.end(row));
    }

    public byte[] bytes() {
        return bytes;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public int length() {
        return end - start;
    }

    /** True if the other's bytes lie within this slice at a position in {@link #bytes()}. */
    public boolean hasAt(int position, Slice other) {
        return hasAt(position, other.bytes, other.start, other.end);
    }

    public boolean hasAt(int position, byte[] other, int from, int to) {
        return position >= start
                && to - from <= end - position
                && (from == to || Arrays.equals(bytes, position, position + to - from, other, from, to));
    }

    public boolean sameBytes(Slice other) {
        return length() == other.length() && hasAt(start, other);
    }

    @Override
    public String toString() {
        return new String(bytes, start, length(), StandardCharsets.UTF_8);
    }
}
