package dev.aviary.worker.cache;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.BytesColumn;
import dev.aviary.shared.column.Chunk;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.DictionaryColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.PackedChunk;
import dev.aviary.shared.column.TextColumn;
import dev.aviary.worker.key.NodeDictionary;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Packs columns into chunks, and moves text chunks onto the node's dictionary. */
public final class Chunks {
    private Chunks() {}

    /** A chunk with the column's rows, of which there is at least one. It shares no array with the column. */
    public static Chunk of(Column column) {
        long[] nullBits = column.hasNulls() ? Arrays.copyOf(column.nullBits(), Bits.words(column.size())) : null;
        return switch (column) {
            case LongColumn longs -> pack(longs.values(), longs.size(), nullBits);
            case DictionaryColumn coded
            when coded.dictionary() instanceof NodeDictionary shared ->
                coded(coded.codes(), coded.size(), nullBits, shared);
            case TextColumn text -> {
                BytesColumn spelled = new BytesColumn();
                spelled.appendRange(text, 0, text.size());
                yield new Chunk.Plain(spelled);
            }
            default -> new Chunk.Plain(column.copy());
        };
    }

    public static boolean hasOwnText(Chunk chunk) {
        return (chunk instanceof Chunk.Coded coded && !(coded.dictionary() instanceof NodeDictionary))
                || (chunk instanceof Chunk.Plain plain && plain.column() instanceof TextColumn);
    }

    /** The same text as codes of the node's dictionary; null if that is closed and lacks some of it. */
    public static @Nullable Chunk recode(Chunk chunk, NodeDictionary dictionary) {
        if (chunk instanceof Chunk.Coded coded) {
            int[] byOwnCode = intern(coded.dictionary().entries(), dictionary);
            if (byOwnCode == null) {
                return null;
            }
            PackedChunk own = coded.codes();
            int[] codes = new int[own.rows()];
            Arrays.setAll(codes, row -> byOwnCode[(int) own.get(row)]);
            return coded(codes, own.rows(), own.nullBits(), dictionary);
        }
        TextColumn text = (TextColumn) ((Chunk.Plain) chunk).column();
        int[] codes = intern(text, dictionary);
        return codes == null ? null : coded(codes, text.size(), text.hasNulls() ? text.nullBits() : null, dictionary);
    }

    /** Each row's code; null if the dictionary is closed and lacks some. */
    public static int @Nullable [] intern(TextColumn text, NodeDictionary dictionary) {
        int[] codes = new int[text.size()];
        int[] some = new int[Math.min(codes.length, Batch.MAX_ROWS)];
        BytesColumn slice = new BytesColumn();
        // A batch at a time, so that what is missing is added while its slots are still in the processor's cache.
        for (int from = 0; from < codes.length; from += some.length) {
            slice.clear();
            slice.appendRange(text, from, Math.min(some.length, codes.length - from));
            if (!dictionary.intern(slice, some)) {
                return null;
            }
            System.arraycopy(some, 0, codes, from, slice.size());
        }
        return codes;
    }

    private static Chunk coded(int[] codes, int rows, long @Nullable [] nullBits, NodeDictionary dictionary) {
        long[] values = new long[rows];
        for (int row = 0; row < rows; row++) {
            values[row] = codes[row];
        }
        return new Chunk.Coded(pack(values, rows, nullBits), dictionary, false);
    }

    /** What lies under a NULL counts towards the bounds: that is safe, and keeps every row within them. */
    private static PackedChunk pack(long[] values, int rows, long @Nullable [] nullBits) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < rows; row++) {
            min = Math.min(min, values[row]);
            max = Math.max(max, values[row]);
        }
        int width = PackedChunk.widthFor(min, max);
        long base = PackedChunk.baseFor(min, width);
        Object elements = PackedChunk.allocate(width, rows);
        switch (elements) {
            case byte[] bytes -> {
                for (int row = 0; row < rows; row++) {
                    bytes[row] = (byte) (values[row] - base);
                }
            }
            case short[] shorts -> {
                for (int row = 0; row < rows; row++) {
                    shorts[row] = (short) (values[row] - base);
                }
            }
            case int[] ints -> {
                for (int row = 0; row < rows; row++) {
                    ints[row] = (int) (values[row] - base);
                }
            }
            default -> System.arraycopy(values, 0, elements, 0, rows);
        }
        return new PackedChunk(rows, elements, base, min, max, nullBits);
    }
}
