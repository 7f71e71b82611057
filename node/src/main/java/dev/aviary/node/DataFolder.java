package dev.aviary.node;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.ValueText;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * The folder that holds a node's state.
 *
 * <pre>
 * format           the layout's version
 * lock             locked by the running node; the system lets go of it when the process dies
 * address          the running node's Flight SQL address
 * admin-password   only if Aviary made the password up
 * journal.db       the catalog
 * warehouse/       Aviary's own tables, and views' states
 * </pre>
 */
public record DataFolder(Path path) {
    static final int FORMAT_VERSION = 1;

    private static final int PASSWORD_BYTES = 18;

    public DataFolder {
        path = path.toAbsolutePath().normalize();
    }

    public Path journal() {
        return path.resolve("journal.db");
    }

    public Path warehouse() {
        return path.resolve("warehouse");
    }

    public Path passwordFile() {
        return path.resolve("admin-password");
    }

    public @Nullable String savedPassword() {
        return read(passwordFile());
    }

    /** Where a node last said that it listens. One that was killed leaves its address behind. */
    public @Nullable URI address() {
        String text = read(addressFile());
        return text == null ? null : URI.create(text);
    }

    /**
     * Takes the folder for this process, making it if it is absent.
     *
     * @return what lets go of it
     * @throws AviaryException {@code CONFLICT} if another node has it
     */
    AutoCloseable lock() {
        try {
            Files.createDirectories(path);
            FileChannel channel =
                    FileChannel.open(path.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            try {
                claim(channel);
            } catch (IOException | AviaryException e) {
                channel.close();
                throw e;
            }
            return () -> {
                try (channel) {
                    Files.deleteIfExists(addressFile());
                }
            };
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    void publishAddress(URI address) {
        write(addressFile(), address.toString());
    }

    /** Saved before the catalog learns of it, so that no crash leaves a password that nobody knows. */
    String makePassword() {
        byte[] secret = new byte[PASSWORD_BYTES];
        new SecureRandom().nextBytes(secret);
        String password = Base64.getUrlEncoder().encodeToString(secret);
        write(passwordFile(), password);
        return password;
    }

    private void claim(FileChannel channel) throws IOException {
        if (!tryLock(channel)) {
            URI address = address();
            throw new AviaryException(
                    ErrorCode.CONFLICT,
                    "The data folder %s is in use by another Aviary server%s. Stop that one, or choose another folder with --data"
                            .formatted(path, address == null ? "" : ", at " + address));
        }
        checkFormat();
        Files.deleteIfExists(addressFile());
    }

    private static boolean tryLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException _) {
            return false;
        }
    }

    private void checkFormat() {
        Path file = path.resolve("format");
        String version = read(file);
        if (version == null) {
            // Aviary deletes the files in its warehouse that the catalog does not name.
            if (Files.exists(warehouse())) {
                throw new AviaryException(
                        ErrorCode.INVALID_ARGUMENT,
                        path + " holds a warehouse folder that Aviary did not make. Choose another folder with --data");
            }
            write(file, String.valueOf(FORMAT_VERSION));
        } else if (!version.matches("\\d{1,9}") || Integer.parseInt(version) > FORMAT_VERSION) {
            throw new AviaryException(
                    ErrorCode.NOT_SUPPORTED,
                    "The data folder %s has format version %s, and this Aviary reads up to version %d: use a newer one"
                            .formatted(path, ValueText.quote(version), FORMAT_VERSION));
        }
    }

    private Path addressFile() {
        return path.resolve("address");
    }

    private @Nullable String read(Path file) {
        try {
            return Files.readString(file).strip();
        } catch (NoSuchFileException _) {
            return null;
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    /** The file appears whole and durable, and only its owner can read it, as with any temporary file. */
    private void write(Path file, String line) {
        try {
            Path unfinished = Files.createTempFile(path, ".", ".tmp");
            Files.writeString(unfinished, line + "\n", StandardOpenOption.SYNC);
            Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
            try (FileChannel folder = FileChannel.open(path)) {
                folder.force(true);
            }
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private AviaryException unusable(IOException failure) {
        String reason = switch (failure) {
            case AccessDeniedException denied -> "no permission for " + denied.getFile();
            case NoSuchFileException missing -> missing.getFile() + " cannot be made";
            case FileAlreadyExistsException file -> file.getFile() + " is not a folder";
            case FileSystemException other when other.getReason() != null -> other.getReason();
            default -> failure.toString();
        };
        return new AviaryException(ErrorCode.IO_ERROR, "Cannot use the data folder " + path + ": " + reason, failure);
    }
}
