package dev.aviary.shared.parquet;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Reads a small made-up file until the decoding loops are compiled. Vector code is a hundred times slower before that,
 * which would cost a node's first scan some tenths of a second.
 */
public final class ReaderWarmUp {
    private static final int ROWS = 1024;
    private static final int ROUNDS = 700;

    private ReaderWarmUp() {}

    /** Meant for a background thread at start-up. */
    public static void run() {
        MemoryFile file = sample();
        ParquetFooter footer = ParquetFooter.read(file);
        ChunkReader reader = new ChunkReader();
        for (int round = 0; round < ROUNDS && !Thread.currentThread().isInterrupted(); round++) {
            for (ParquetColumn column : footer.columns()) {
                reader.read(file, footer, 0, column, column.type(), null);
            }
        }
    }

    /** Has a column for each loop: with a dictionary and without, of each width, with NULLs, and in order. */
    private static MemoryFile sample() {
        List<DataType> types = List.of(
                DataType.VARCHAR,
                DataType.VARCHAR,
                DataType.INTEGER,
                DataType.BIGINT,
                DataType.INTEGER,
                DataType.BIGINT,
                DataType.TIMESTAMP,
                DataType.DOUBLE);
        SplittableRandom random = new SplittableRandom(0);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (long row = 0; row < ROWS; row++) {
            boolean present = random.nextInt(10) > 0;
            rows.add(Arrays.<@Nullable Object>asList(
                    present ? "text " + random.nextInt(20) : null,
                    (row % 64 == 0 ? "a much longer name " : "name ") + random.nextInt(1 << 22),
                    100 * random.nextLong(100),
                    present ? 100_000 * random.nextLong(50) : null,
                    random.nextLong(1 << 20),
                    random.nextLong(1 << 20),
                    1_700_000_000_000_000L + 300_000 * row,
                    present ? random.nextInt(100_000) / 100.0 : null));
        }
        MemoryFile file = new MemoryFile(new byte[0]);
        List<Field> fields =
                types.stream().map(type -> new Field(type.toString(), type)).toList();
        try (ParquetWriter writer = new ParquetWriter(file, fields, Collections.nCopies(fields.size(), -1))) {
            writer.write(Batch.of(types, rows));
            writer.finish();
        }
        return file;
    }
}
