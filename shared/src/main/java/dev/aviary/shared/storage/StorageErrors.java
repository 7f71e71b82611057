package dev.aviary.shared.storage;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Words the failures of storage for users. */
public final class StorageErrors {
    private StorageErrors() {}

    /** The error for a failed action, which is a verb such as "read". */
    public static AviaryException failed(String action, Object path, IOException cause) {
        // An interrupt closes the channel, under every thread that uses it.
        if (cause instanceof ClosedChannelException) {
            return cancelled();
        }
        String reason = switch (cause) {
            case AccessDeniedException _ -> "permission denied";
            case NoSuchFileException _ -> "no such file or folder";
            case FileAlreadyExistsException taken -> taken.getFile() + " already exists";
            case FileSystemException other when other.getReason() != null -> other.getReason();
            default -> String.valueOf(cause.getMessage());
        };
        return new AviaryException(ErrorCode.IO_ERROR, "Cannot %s %s: %s".formatted(action, path, reason), cause);
    }

    static AviaryException changed(String path) {
        return new AviaryException(ErrorCode.FILE_CHANGED, "File " + path + " was changed or removed while in use");
    }

    static AviaryException cancelled() {
        return AviaryException.from(new InterruptedException());
    }
}
