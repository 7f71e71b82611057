package dev.aviary.coordinator.table;

import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.parquet.ParquetFooter;
import dev.aviary.shared.storage.FileEntry;
import dev.aviary.shared.storage.FileStore;
import dev.aviary.shared.storage.ReadableFile;
import dev.aviary.shared.type.Field;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;

/** What came of reading one version of a file's footer. */
sealed interface Inspection {
    int PARALLEL_READS = 16;

    /** @param blankColumns those that hold no value, and so fit any type */
    record Parquet(long rows, List<Field> columns, Set<Field> blankColumns) implements Inspection {}

    sealed interface Unreadable extends Inspection {
        String problem();
    }

    /** It starts as Parquet may, and has no good footer: it is still being written, or broken. */
    record Unfinished(String problem) implements Unreadable {}

    /** No further writing can make it Parquet. */
    record Foreign(String problem) implements Unreadable {}

    /** The storage failed, which says nothing about the file. */
    record Inaccessible(String problem) implements Unreadable {}

    /** The file has changed since it was listed. */
    record Outdated() implements Inspection {}

    static Map<FileEntry, Inspection> ofAll(FileStore store, List<FileEntry> files) {
        return files.stream()
                .gather(Gatherers.mapConcurrent(PARALLEL_READS, file -> Map.entry(file, of(store, file))))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static Inspection of(FileStore store, FileEntry entry) {
        try (ReadableFile file = store.open(entry.path(), entry.bytes(), entry.stamp())) {
            return of(file);
        } catch (AviaryException e) {
            return switch (e.code()) {
                case FILE_CHANGED -> new Outdated();
                case CANCELLED -> throw e;
                default -> new Inaccessible(e.getMessage());
            };
        }
    }

    private static Inspection of(ReadableFile file) {
        try {
            ParquetFooter footer = ParquetFooter.read(file);
            // Of two columns whose names differ only in case, a table has the first.
            Set<String> names = new HashSet<>();
            List<Field> columns = footer.columns().stream()
                    .filter(column -> names.add(Catalog.fold(column.name())))
                    .map(column -> new Field(column.name(), column.type()))
                    .toList();
            Set<Field> blankColumns = footer.columns().stream()
                    .filter(footer::blank)
                    .map(column -> new Field(column.name(), column.type()))
                    .collect(Collectors.toUnmodifiableSet());
            return new Parquet(footer.rows(), columns, blankColumns);
        } catch (AviaryException e) {
            if (e.code() != ErrorCode.BAD_FILE) {
                throw e;
            }
            return mayBecomeParquet(file) ? new Unfinished(e.getMessage()) : new Foreign(e.getMessage());
        }
    }

    /** Zeros are how a file starts whose space was set aside first, as by a download in parts. */
    private static boolean mayBecomeParquet(ReadableFile file) {
        ByteBuffer head = ByteBuffer.allocate((int) Math.min(file.size(), 4));
        file.read(0, head);
        String start = new String(head.array(), StandardCharsets.ISO_8859_1);
        return "PAR1".startsWith(start) || "\0\0\0\0".startsWith(start);
    }
}
