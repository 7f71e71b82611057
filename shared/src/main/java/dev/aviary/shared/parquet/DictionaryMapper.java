package dev.aviary.shared.parquet;

import dev.aviary.shared.column.BytesColumn;
import dev.aviary.shared.column.Dictionary;
import org.jspecify.annotations.Nullable;

/** Lets a reader's caller have text coded against its own dictionary, at no cost for each row. */
@FunctionalInterface
public interface DictionaryMapper {
    /** Finds or adds a chunk's entries, which are the callee's to keep. Null keeps the chunk's own dictionary. */
    @Nullable
    Mapping map(BytesColumn entries);

    /** Entry {@code i} of the chunk is the published entry {@code codes[i]} of the dictionary. */
    record Mapping(Dictionary dictionary, int[] codes) {}
}
