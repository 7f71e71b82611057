package dev.aviary.shared.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The files that share one value of each partition column.
 *
 * @param id counts up from 0 within the table and is never used twice, so neighbours in time have neighbouring ids
 * @param values one for each partition column, in the canonical text of its type
 */
public record Partition(long id, List<@Nullable String> values, List<DataFile> files) {
    public long rows() {
        return files.stream().mapToLong(DataFile::rows).sum();
    }
}
