package dev.aviary.worker.scan;

import dev.aviary.shared.coverage.PartitionIndex;
import dev.aviary.shared.parquet.ParquetColumn;
import dev.aviary.shared.parquet.ParquetFooter;
import dev.aviary.worker.cache.ChunkLoader;
import dev.aviary.worker.run.StepCounters;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the files of one scan have in common.
 *
 * @param relationId the table or view that they belong to
 * @param names the columns' names by index, if files are matched by name; otherwise an index is a field id
 * @param partitionColumns for each index that is a partition column, its position among those
 * @param keepChunks whether decoded chunks go into the cache
 */
record FileSet(
        ChunkLoader loader,
        long relationId,
        @Nullable Map<Integer, String> names,
        PartitionIndex partitions,
        Map<Integer, Integer> partitionColumns,
        boolean keepChunks,
        StepCounters counters) {

    /** Null if the file lacks the column. */
    @Nullable
    ParquetColumn find(ParquetFooter footer, int column) {
        return names == null ? footer.column(column) : footer.column(Objects.requireNonNull(names.get(column)));
    }
}
