package dev.aviary.coordinator.table;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the LOCATION that a user wrote into the absolute path that the catalog keeps. */
final class Locations {
    private static final Pattern FILE_URI = Pattern.compile("(?i)file:(?://(?:localhost)?(?=/)|(?!//))(.*)");
    private static final Pattern OTHER_URI = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*://.*");

    private Locations() {}

    static String resolve(String location, Path warehouse) {
        Path path = parse(location);
        if (!Files.exists(path) && location.contains("*")) {
            throw refusal(ErrorCode.NOT_SUPPORTED, location, "is a pattern. Give the folder that holds the files");
        }
        Path real = followLinks(path);
        Path realWarehouse = followLinks(warehouse.toAbsolutePath().normalize());
        if (real.startsWith(realWarehouse) || realWarehouse.startsWith(real)) {
            throw refusal(
                    ErrorCode.INVALID_ARGUMENT,
                    location,
                    "overlaps the warehouse, where Aviary keeps and deletes its own files");
        }
        return path.toString();
    }

    private static Path parse(String location) {
        Matcher uri = FILE_URI.matcher(location);
        String path = location;
        if (uri.matches()) {
            path = FolderKeys.percentDecode(uri.group(1));
        } else if (OTHER_URI.matcher(location).matches()) {
            throw refusal(
                    ErrorCode.NOT_SUPPORTED, location, "is not supported. Give a path on the server, or a file: URI");
        }
        if (path.isBlank()) {
            throw refusal(ErrorCode.INVALID_ARGUMENT, location, "is empty");
        }
        try {
            return Path.of(path).toAbsolutePath().normalize();
        } catch (InvalidPathException e) {
            throw refusal(ErrorCode.INVALID_ARGUMENT, location, "is not a path: " + e.getReason());
        }
    }

    /** The real path, as far as the path exists. */
    private static Path followLinks(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException _) {
            Path parent = path.getParent();
            return parent == null ? path : followLinks(parent).resolve(path.getFileName());
        }
    }

    private static AviaryException refusal(ErrorCode code, String location, String reason) {
        return new AviaryException(code, "The location '" + location + "' " + reason);
    }
}
