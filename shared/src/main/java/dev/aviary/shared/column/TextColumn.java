package dev.aviary.shared.column;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The bytes lane: row {@code i} is {@code bytes()[start(i) .. end(i))}, which is a valid range under a NULL too. */
public abstract sealed class TextColumn extends Column permits BytesColumn, DictionaryColumn {
    public abstract byte[] bytes();

    public abstract int start(int row);

    public abstract int end(int row);

    public final String string(int row) {
        return new String(bytes(), start(row), end(row) - start(row), StandardCharsets.UTF_8);
    }

    /** Orders by bytes, which for UTF-8 is the order of code points. */
    public final int compare(int row, TextColumn other, int otherRow) {
        return Arrays.compareUnsigned(
                bytes(), start(row), end(row), other.bytes(), other.start(otherRow), other.end(otherRow));
    }
}
