package dev.aviary.shared.catalog;

import org.jspecify.annotations.Nullable;

/**
 * One version of one Parquet file.
 *
 * @param id unique in the catalog, and 0 until a commit names the file. A rewritten file gets a new one, so an id stands
 *     for content
 * @param path absolute for an external file, and relative to the warehouse for one of Aviary's own
 * @param stamp the file store's token for this version, which changes whenever the content may have
 * @param problem why the file cannot be read, which is then the error of every query that needs it
 */
public record DataFile(
        long id,
        String path,
        long bytes,
        String stamp,
        long rows,
        @Nullable String problem) {
    DataFile withId(long newId) {
        return new DataFile(newId, path, bytes, stamp, rows, problem);
    }
}
