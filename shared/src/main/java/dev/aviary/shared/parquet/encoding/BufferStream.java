package dev.aviary.shared.parquet.encoding;

import java.io.InputStream;
import java.nio.ByteBuffer;

/** A buffer's remaining bytes, for libraries that read streams. */
final class BufferStream extends InputStream {
    private final ByteBuffer source;

    BufferStream(ByteBuffer source) {
        this.source = source;
    }

    @Override
    public int available() {
        return source.remaining();
    }

    @Override
    public int read() {
        return source.hasRemaining() ? source.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        int count = Math.min(length, source.remaining());
        if (count == 1) {
            // Thrift asks for nearly every byte singly, and a bulk copy costs many times more.
            into[offset] = source.get();
        } else {
            source.get(into, offset, count);
        }
        return count == 0 && length > 0 ? -1 : count;
    }
}
