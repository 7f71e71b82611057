package dev.aviary.shared.type;

import java.util.HexFormat;

/** A BLOB value, held as hex digits so that it is immutable and compares by content. */
public record Blob(String hex) {
    public static Blob of(byte[] bytes, int start, int end) {
        return new Blob(HexFormat.of().formatHex(bytes, start, end));
    }

    public byte[] bytes() {
        return HexFormat.of().parseHex(hex);
    }
}
