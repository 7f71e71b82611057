package dev.aviary.shared.storage;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * One listing of a tree that others may be changing. It makes one {@code stat} call for each entry, which {@code
 * Files.walk} cannot do, since its attributes lack the change time.
 */
final class FolderWalk {
    private final Predicate<String> keepName;
    private final boolean external;
    private final List<FileEntry> found = new ArrayList<>();
    private final Set<Object> enclosingFolders = new HashSet<>();

    FolderWalk(Predicate<String> keepName, boolean external) {
        this.keepName = keepName;
        this.external = external;
    }

    List<FileEntry> list(Path root, String name) {
        // A root that went away during the walk must not pass for a tree with fewer files.
        if (!visit(root, name) || !Files.exists(root)) {
            throw new AviaryException(ErrorCode.NOT_FOUND, "There is no file or folder at " + root);
        }
        found.sort(Comparator.comparing(FileEntry::path));
        return found;
    }

    /** Returns whether anything was there. */
    private boolean visit(Path path, String name) {
        if (Thread.currentThread().isInterrupted()) {
            throw StorageErrors.cancelled();
        }
        try {
            FileStatus status = FileStatus.of(path);
            if (status == null) {
                return false;
            }
            if (status.folder()) {
                descend(path, name, status.identity());
            } else if (status.regular()) {
                found.add(status.entry(name, external));
            }
            return true;
        } catch (NoSuchFileException | NotDirectoryException _) {
            return false;
        } catch (IOException e) {
            throw StorageErrors.failed("list", path, e);
        }
    }

    private void descend(Path folder, String name, Object identity) throws IOException {
        if (!enclosingFolders.add(identity)) {
            throw new AviaryException(
                    ErrorCode.IO_ERROR,
                    "Cannot list " + folder + ": symbolic links make a loop back to a folder above it");
        }
        String prefix = name.isEmpty() || name.endsWith("/") ? name : name + "/";
        try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
            for (Path child : children) {
                String childName = String.valueOf(child.getFileName());
                if (keepName.test(childName)) {
                    visit(child, prefix + childName);
                }
            }
        } catch (DirectoryIteratorException e) {
            throw Objects.requireNonNull(e.getCause());
        } finally {
            enclosingFolders.remove(identity);
        }
    }
}
