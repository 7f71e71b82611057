package dev.aviary.shared.storage;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** Files on this machine, or on a file system that it mounts. */
public final class LocalFileStore implements FileStore {
    private final Path warehouse;

    /** The warehouse folder is made when the first file is. */
    public LocalFileStore(Path warehouse) {
        this.warehouse = warehouse.toAbsolutePath().normalize();
    }

    @Override
    public List<FileEntry> list(String location, Predicate<String> keepName) {
        Path named = parse(location);
        return new FolderWalk(keepName, named.isAbsolute()).list(warehouse.resolve(named), named.toString());
    }

    @Override
    public ReadableFile open(String path, long bytes, String stamp) {
        Path named = parse(path);
        return LocalReadableFile.open(warehouse.resolve(named), path, bytes, stamp, named.isAbsolute());
    }

    @Override
    public WritableFile create(String path) {
        try {
            return new LocalWritableFile(warehouse, inWarehouse(path), path);
        } catch (IOException e) {
            throw StorageErrors.failed("create", path, e);
        }
    }

    @Override
    public void delete(String path) {
        try {
            Files.deleteIfExists(inWarehouse(path));
        } catch (IOException e) {
            throw StorageErrors.failed("delete", path, e);
        }
    }

    private Path inWarehouse(String path) throws IOException {
        Path named = parse(path);
        Path file = warehouse.resolve(named).normalize();
        if (named.isAbsolute() || !file.startsWith(warehouse) || file.equals(warehouse) || leavesByLink(file)) {
            throw new AviaryException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Aviary changes files only in its warehouse, and " + path + " is not in it");
        }
        return file;
    }

    private boolean leavesByLink(Path file) throws IOException {
        for (Path folder = file.getParent(); folder != null && !folder.equals(warehouse); folder = folder.getParent()) {
            if (Files.exists(folder)) {
                return !folder.toRealPath().startsWith(warehouse.toRealPath());
            }
        }
        return false;
    }

    private static Path parse(String path) {
        try {
            return Path.of(path);
        } catch (InvalidPathException e) {
            throw new AviaryException(
                    ErrorCode.INVALID_ARGUMENT, "'%s' is not a path: %s".formatted(path, e.getReason()), e);
        }
    }
}
