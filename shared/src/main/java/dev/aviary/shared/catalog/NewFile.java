package dev.aviary.shared.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file that a commit adds to a table. The commit gives it its id, and makes its partition if that is new.
 *
 * @param partitionValues one for each partition column, in the canonical text of its type
 */
public record NewFile(List<@Nullable String> partitionValues, DataFile file) {}
