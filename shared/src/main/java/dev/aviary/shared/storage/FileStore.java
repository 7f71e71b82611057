package dev.aviary.shared.storage;

import java.util.List;
import java.util.function.Predicate;

/**
 * Files by path. A relative path names a file in the warehouse, which never changes once committed; an absolute one
 * names somebody else's file, which may change at any time. Safe for any number of threads.
 *
 * <p>Every call fails with {@code IO_ERROR} if the storage does, and with {@code CANCELLED} if the thread is
 * interrupted.
 */
public interface FileStore {
    /**
     * The files at or below a location, in order of path. Files that vanish meanwhile are left out.
     *
     * @param keepName asked about the name of each file and folder below the root; what it refuses is not visited
     * @throws AviaryException {@code NOT_FOUND} if nothing is at the location
     */
    List<FileEntry> list(String location, Predicate<String> keepName);

    /** Opens the version that a listing or a commit described, or fails with {@code FILE_CHANGED}. */
    ReadableFile open(String path, long bytes, String stamp);

    /** Starts a file in the warehouse, under a name that no file has. */
    WritableFile create(String path);

    /** Deletes a file from the warehouse, if it is there. Refuses any path outside the warehouse. */
    void delete(String path);
}
