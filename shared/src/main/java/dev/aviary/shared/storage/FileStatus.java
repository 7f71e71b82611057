package dev.aviary.shared.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one {@code stat} call says about a path, with links followed. */
record FileStatus(
        boolean folder,
        boolean regular,
        long bytes,
        Instant modifiedAt,
        Instant changedAt,
        Object identity,
        long inode) {
    /** Warehouse files never change, so their stamp can ignore what copying the data folder would alter. */
    private static final String WAREHOUSE_STAMP = "";

    /** Null if nothing is there. */
    static @Nullable FileStatus of(Path path) throws IOException {
        Map<String, Object> values;
        try {
            values = Files.readAttributes(
                    path, "unix:isDirectory,isRegularFile,size,lastModifiedTime,ctime,fileKey,ino");
        } catch (NoSuchFileException _) {
            return null;
        }
        Function<String, Object> value = name -> Objects.requireNonNull(values.get(name));
        return new FileStatus(
                (Boolean) value.apply("isDirectory"),
                (Boolean) value.apply("isRegularFile"),
                (Long) value.apply("size"),
                ((FileTime) value.apply("lastModifiedTime")).toInstant(),
                ((FileTime) value.apply("ctime")).toInstant(),
                value.apply("fileKey"),
                (Long) value.apply("ino"));
    }

    /** A tool can restore a file's size and modification time, but neither its change time nor its inode. */
    String stamp(boolean external) {
        return external ? bytes + "-" + token(modifiedAt) + "-" + token(changedAt) + "-" + inode : WAREHOUSE_STAMP;
    }

    FileEntry entry(String path, boolean external) {
        return new FileEntry(path, bytes, stamp(external), changedAt);
    }

    private static String token(Instant time) {
        return Long.toHexString(time.getEpochSecond() * 1_000_000_000 + time.getNano());
    }
}
