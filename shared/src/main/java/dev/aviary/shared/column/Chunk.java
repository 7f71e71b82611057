package dev.aviary.shared.column;

import org.jspecify.annotations.Nullable;

/** One column of one row group, decoded once into its narrowest form. It never changes, so threads share it. */
public sealed interface Chunk permits PackedChunk, Chunk.Coded, Chunk.Plain, Chunk.Constant {
    long retainedBytes();

    /** A bit for each row, set where it is NULL. Null if no row is, and for a constant. */
    default long @Nullable [] nullBits() {
        return switch (this) {
            case Coded coded -> coded.codes().nullBits();
            case Plain(Column column) when column.hasNulls() -> column.nullBits();
            default -> null;
        };
    }

    /** Text as codes. Every code is a valid entry, under a NULL too. */
    record Coded(PackedChunk codes, Dictionary dictionary, boolean ownsDictionary) implements Chunk {
        @Override
        public long retainedBytes() {
            return codes.retainedBytes()
                    + (ownsDictionary ? dictionary.entries().retainedBytes() : 0);
        }
    }

    /** Doubles, wide values, and text that has no dictionary. */
    record Plain(Column column) implements Chunk {
        @Override
        public long retainedBytes() {
            return column.retainedBytes();
        }
    }

    /** The same value in every row: a partition column, a column that the file lacks, or one that is all NULL. */
    record Constant(@Nullable Object value) implements Chunk {
        @Override
        public long retainedBytes() {
            return 32;
        }
    }
}
