package dev.aviary.shared.column;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Text or blobs laid end to end, with one more offset than there are rows. */
public final class BytesColumn extends TextColumn {
    private byte[] bytes = {};
    private int[] offsets = {0};

    /** Takes over arrays that their maker will not change, as far as these rows reach. */
    public static BytesColumn wrap(byte[] bytes, int[] offsets, int rows, long @Nullable [] nullBits) {
        BytesColumn column = new BytesColumn();
        column.bytes = bytes;
        column.offsets = offsets;
        column.size = rows;
        column.adoptNullBits(nullBits);
        return column;
    }

    @Override
    public byte[] bytes() {
        return bytes;
    }

    public int[] offsets() {
        return offsets;
    }

    @Override
    public int start(int row) {
        return offsets[row];
    }

    @Override
    public int end(int row) {
        return offsets[row + 1];
    }

    public void append(byte[] source, int start, int end) {
        reserve(1, end - start);
        appendReserved(source, start, end);
    }

    public void append(String text) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        append(utf8, 0, utf8.length);
    }

    @Override
    public BytesColumn emptyLike() {
        return new BytesColumn();
    }

    @Override
    long valueBytes() {
        return bytes.length + 4L * offsets.length;
    }

    @Override
    void appendPlaceholder() {
        append(bytes, 0, 0);
    }

    @Override
    void appendValues(Column source, int[] rows, int count) {
        TextColumn text = (TextColumn) source;
        long length = 0;
        for (int i = 0; i < count; i++) {
            length += text.end(rows[i]) - text.start(rows[i]);
        }
        reserve(count, length);
        for (int i = 0; i < count; i++) {
            appendReserved(text.bytes(), text.start(rows[i]), text.end(rows[i]));
        }
    }

    @Override
    void appendValues(Column source, int from, int count) {
        if (source instanceof BytesColumn plain) {
            int start = plain.offsets[from];
            int length = plain.offsets[from + count] - start;
            reserve(count, length);
            System.arraycopy(plain.bytes, start, bytes, offsets[size], length);
            int shift = offsets[size] - start;
            for (int i = 1; i <= count; i++) {
                offsets[size + i] = plain.offsets[from + i] + shift;
            }
            size += count;
        } else {
            TextColumn text = (TextColumn) source;
            for (int row = from; row < from + count; row++) {
                append(text.bytes(), text.start(row), text.end(row));
            }
        }
    }

    private void appendReserved(byte[] source, int start, int end) {
        System.arraycopy(source, start, bytes, offsets[size], end - start);
        offsets[size + 1] = offsets[size] + end - start;
        size++;
    }

    private void reserve(int rows, long length) {
        if (offsets.length - size <= rows) {
            offsets = Arrays.copyOf(offsets, grown(offsets.length, size + 1L + rows));
        }
        if (bytes.length - offsets[size] < length) {
            bytes = Arrays.copyOf(bytes, grown(bytes.length, offsets[size] + length));
        }
    }
}
