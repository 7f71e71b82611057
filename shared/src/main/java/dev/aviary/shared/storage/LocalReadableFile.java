package dev.aviary.shared.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A local file, read by position. */
final class LocalReadableFile implements ReadableFile {
    private final FileChannel channel;
    private final Version version;

    private record Version(Path file, String path, long bytes, String stamp, boolean external) {
        void verify() {
            FileStatus status;
            try {
                status = FileStatus.of(file);
            } catch (IOException e) {
                throw StorageErrors.failed("read", path, e);
            }
            if (status == null
                    || !status.regular()
                    || status.bytes() != bytes
                    || !status.stamp(external).equals(stamp)) {
                throw StorageErrors.changed(path);
            }
        }
    }

    private LocalReadableFile(FileChannel channel, Version version) {
        this.channel = channel;
        this.version = version;
    }

    static LocalReadableFile open(Path file, String path, long bytes, String stamp, boolean external) {
        Version version = new Version(file, path, bytes, stamp, external);
        version.verify();
        try {
            return new LocalReadableFile(FileChannel.open(file), version);
        } catch (NoSuchFileException _) {
            throw StorageErrors.changed(path);
        } catch (IOException e) {
            throw StorageErrors.failed("open", path, e);
        }
    }

    @Override
    public String path() {
        return version.path();
    }

    @Override
    public long size() {
        return version.bytes();
    }

    @Override
    public void read(long position, ByteBuffer into) {
        try {
            long next = position;
            while (into.hasRemaining()) {
                int count = channel.read(into, next);
                if (count < 0) {
                    throw StorageErrors.changed(path());
                }
                next += count;
            }
        } catch (IOException e) {
            throw StorageErrors.failed("read", path(), e);
        }
    }

    @Override
    public void verifyUnchanged() {
        version.verify();
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw StorageErrors.failed("close", path(), e);
        }
    }
}
