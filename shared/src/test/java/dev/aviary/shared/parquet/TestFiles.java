package dev.aviary.shared.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Chunk;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.DictionaryColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.PackedChunk;
import dev.aviary.shared.storage.FileEntry;
import dev.aviary.shared.storage.LocalFileStore;
import dev.aviary.shared.storage.ReadableFile;
import dev.aviary.shared.type.Blob;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Writes and reads whole files as single values, and holds every chunk that it reads to its contract. */
final class TestFiles {
    private final Path folder;
    private final LocalFileStore store;
    private final ChunkReader reader = new ChunkReader();
    private int written;

    TestFiles(Path folder) {
        this.folder = folder;
        this.store = new LocalFileStore(folder);
    }

    Path newPath() {
        return folder.resolve("file" + written++ + ".parquet");
    }

    ParquetWriter writer(Path path, List<Field> fields) {
        List<Integer> ids =
                IntStream.range(0, fields.size()).map(c -> 100 + c).boxed().toList();
        return new ParquetWriter(store.create(folder.relativize(path).toString()), fields, ids);
    }

    /** A file with one column, "c", and a row group for each list. */
    Path write(DataType type, List<?>... rowGroups) {
        Path path = newPath();
        try (ParquetWriter writer = writer(path, List.of(new Field("c", type)))) {
            for (List<?> values : rowGroups) {
                writer.write(Batch.of(
                        List.of(type),
                        values.stream().map(Collections::<Object>singletonList).toList()));
                writer.endRowGroup();
            }
            writer.finish();
        }
        return path;
    }

    ReadableFile open(Path path) {
        FileEntry entry = store.list(path.toString(), _ -> true).getFirst();
        return store.open(entry.path(), entry.bytes(), entry.stamp());
    }

    ParquetFooter footer(Path path) {
        try (ReadableFile file = open(path)) {
            return ParquetFooter.read(file);
        }
    }

    /** The first chunk of the first column. */
    Chunk chunk(Path path, DictionaryMapper mapper) {
        try (ReadableFile file = open(path)) {
            ParquetFooter footer = ParquetFooter.read(file);
            ParquetColumn column = footer.columns().getFirst();
            return reader.read(file, footer, 0, column, column.type(), mapper);
        }
    }

    List<Object> read(Path path, int column) {
        return read(path, column, footer(path).columns().get(column).type());
    }

    List<Object> read(Path path, int index, DataType as) {
        List<Object> all = new ArrayList<>();
        try (ReadableFile file = open(path)) {
            ParquetFooter footer = ParquetFooter.read(file);
            ParquetColumn column = footer.columns().get(index);
            for (int group = 0; group < footer.rowGroups(); group++) {
                List<Object> values =
                        values(reader.read(file, footer, group, column, as, null), footer.rows(group), as);
                ValueRange range = footer.range(group, column, as);
                if (range != null) {
                    assertThat(values.stream().filter(value -> outside(value, range)))
                            .as("values of %s outside %s", column.name(), range)
                            .isEmpty();
                }
                all.addAll(values);
            }
        }
        return all;
    }

    /** Reports the first row that differs, where a plain comparison would print them all. */
    static void assertSame(List<?> actual, List<?> expected, String what) {
        assertThat(actual.size()).as("rows of %s", what).isEqualTo(expected.size());
        for (int row = 0; row < actual.size(); row++) {
            if (!Objects.equals(actual.get(row), expected.get(row))) {
                assertThat((Object) actual.get(row))
                        .as("row %d of %s", row, what)
                        .isEqualTo(expected.get(row));
            }
        }
    }

    static List<Object> values(Chunk chunk, int rows, DataType type) {
        Column column = switch (chunk) {
            case Chunk.Constant constant -> Cells.repeat(constant.value(), type, rows);
            case Chunk.Plain plain -> plain.column();
            case PackedChunk packed -> unpack(packed);
            case Chunk.Coded coded -> {
                LongColumn codes = unpack(coded.codes());
                DictionaryColumn text = new DictionaryColumn();
                Arrays.setAll(text.reset(rows, coded.dictionary()), row -> (int) codes.get(row));
                text.addNulls(codes);
                yield text.copy();
            }
        };
        assertThat(column.size()).isEqualTo(rows);
        return IntStream.range(0, rows)
                .mapToObj(row -> Cells.get(column, row, type))
                .toList();
    }

    private static LongColumn unpack(PackedChunk packed) {
        LongColumn column = new LongColumn();
        long[] values = column.reset(packed.rows());
        Arrays.setAll(values, packed::get);
        assertThat(Arrays.stream(values).allMatch(value -> value >= packed.min() && value <= packed.max()))
                .isTrue();
        assertThat(packed.width()).isEqualTo(PackedChunk.widthFor(packed.min(), packed.max()));
        IntStream.range(0, packed.rows()).filter(packed::isNull).forEach(column::setNull);
        return column;
    }

    private static boolean outside(Object value, ValueRange range) {
        return value != null && (compare(value, range.min()) < 0 || compare(value, range.max()) > 0);
    }

    private static int compare(Object value, Object bound) {
        return switch (value) {
            case String text ->
                Arrays.compare(
                        text.codePoints().toArray(),
                        ((String) bound).codePoints().toArray());
            case Blob blob -> blob.hex().compareTo(((Blob) bound).hex());
            case Double number -> Double.compare(number, (Double) bound);
            case BigDecimal decimal -> decimal.compareTo((BigDecimal) bound);
            default -> Long.compare(Cells.toLong(value), Cells.toLong(bound));
        };
    }
}
