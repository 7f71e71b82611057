package dev.aviary.coordinator.table;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.storage.FileEntry;
import dev.aviary.shared.storage.FileStore;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one walk found at a table's location. Others may have been writing between its start and its end.
 *
 * @param markers Spark's {@code _SUCCESS} files
 * @param staging whether a Spark or Hive job has its scratch folder there
 */
record Listing(Instant startedAt, Instant endedAt, List<FileEntry> files, List<FileEntry> markers, boolean staging) {
    private static final String MARKER = "/_SUCCESS";

    /** @throws AviaryException if the location is missing or unreadable, or holds a table of another format */
    static Listing take(FileStore store, String location, InstantSource clock) {
        Instant startedAt = clock.instant();
        AtomicBoolean staging = new AtomicBoolean();
        List<FileEntry> found = store.list(location, name -> {
            if (name.equals("_temporary") || name.startsWith(".hive-staging")) {
                staging.set(true);
            }
            return keep(name, location);
        });
        Map<Boolean, List<FileEntry>> byIsMarker = found.stream()
                .collect(Collectors.partitioningBy(file -> file.path().endsWith(MARKER)));
        return new Listing(
                startedAt,
                clock.instant(),
                Objects.requireNonNull(byIsMarker.get(false)),
                Objects.requireNonNull(byIsMarker.get(true)),
                staging.get());
    }

    private static boolean keep(String name, String location) {
        String format = tableFormat(name);
        if (format != null) {
            throw new AviaryException(
                    ErrorCode.NOT_SUPPORTED,
                    "%s holds %s table (it has %s), whose files include removed rows. Aviary reads only plain Parquet folders"
                            .formatted(location, format, name));
        }
        if (name.startsWith("_")) {
            return name.equals("_SUCCESS") || name.contains("=");
        }
        return !name.startsWith(".") && !name.endsWith("._COPYING_");
    }

    private static @Nullable String tableFormat(String name) {
        return switch (name) {
            case "_delta_log" -> "a Delta Lake";
            case ".hoodie" -> "a Hudi";
            default -> name.endsWith(".metadata.json") || name.endsWith(".metadata.json.gz") ? "an Iceberg" : null;
        };
    }
}
