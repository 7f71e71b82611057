package dev.aviary.shared.storage;

import java.io.OutputStream;

/** A warehouse file in the making, for one thread at a time. */
public interface WritableFile extends AutoCloseable {
    String path();

    /** Buffered. It is closed with this file. */
    OutputStream stream();

    /** Makes the file, and the folders that lead to it, survive a power cut. */
    FileEntry commit();

    /** Deletes the file unless it was committed. */
    @Override
    void close();
}
