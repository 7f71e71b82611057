package dev.aviary.shared.storage;

import java.nio.ByteBuffer;

/** One version of a file. Threads may share it if they are cancelled together: interrupting one read ends all. */
public interface ReadableFile extends AutoCloseable {
    String path();

    long size();

    /** Fills the rest of the buffer from a range within {@link #size()}. A direct buffer saves a copy. */
    void read(long position, ByteBuffer into);

    /** Fails with {@code FILE_CHANGED} unless all that was read so far came from the version that was opened. */
    void verifyUnchanged();

    @Override
    void close();
}
