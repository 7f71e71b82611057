package dev.aviary.shared.storage;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;

/** A warehouse file, written under its final name: nobody reads it until the catalog names it. */
final class LocalWritableFile implements WritableFile {
    private static final int BUFFER_BYTES = 64 << 10;

    private final Path warehouse;
    private final Path file;
    private final String path;
    private final FileChannel channel;
    private final OutputStream stream;
    private boolean committed;

    LocalWritableFile(Path warehouse, Path file, String path) throws IOException {
        this.warehouse = warehouse;
        this.file = file;
        this.path = path;
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        this.channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        this.stream = new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_BYTES);
    }

    @Override
    public String path() {
        return path;
    }

    @Override
    public OutputStream stream() {
        return stream;
    }

    @Override
    public FileEntry commit() {
        try {
            stream.flush();
            channel.force(true);
            channel.close();
            syncFolders();
            FileStatus status = FileStatus.of(file);
            if (status == null) {
                throw new IOException("it was removed while being written");
            }
            committed = true;
            return status.entry(path, false);
        } catch (IOException e) {
            throw StorageErrors.failed("write", path, e);
        }
    }

    @Override
    public void close() {
        if (!committed) {
            try {
                channel.close();
                Files.deleteIfExists(file);
            } catch (IOException e) {
                throw StorageErrors.failed("delete", path, e);
            }
        }
    }

    /** Syncs every level, since another writer may have made a folder and not yet synced it. Clean ones cost little. */
    private void syncFolders() throws IOException {
        for (Path entry = file; entry.startsWith(warehouse); ) {
            entry = Objects.requireNonNull(entry.getParent());
            try (FileChannel folder = FileChannel.open(entry)) {
                folder.force(true);
            }
        }
    }
}
