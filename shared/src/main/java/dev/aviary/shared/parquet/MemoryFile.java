package dev.aviary.shared.parquet;

import dev.aviary.shared.storage.FileEntry;
import dev.aviary.shared.storage.ReadableFile;
import dev.aviary.shared.storage.WritableFile;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Instant;

/** A file that is written and then read without touching storage. */
final class MemoryFile implements WritableFile, ReadableFile {
    private final ByteArrayOutputStream stream = new ByteArrayOutputStream();
    private byte[] content;

    MemoryFile(byte[] content) {
        this.content = content;
    }

    @Override
    public String path() {
        return "(in memory)";
    }

    @Override
    public OutputStream stream() {
        return stream;
    }

    @Override
    public FileEntry commit() {
        content = stream.toByteArray();
        return new FileEntry(path(), content.length, "", Instant.EPOCH);
    }

    @Override
    public long size() {
        return content.length;
    }

    @Override
    public void read(long position, ByteBuffer into) {
        into.put(content, (int) position, into.remaining());
    }

    @Override
    public void verifyUnchanged() {}

    @Override
    public void close() {}
}
