package dev.aviary.shared.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.aviary.shared.column.Chunk;
import dev.aviary.shared.column.Dictionary;
import dev.aviary.shared.column.PackedChunk;
import dev.aviary.shared.type.DataType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.format.Statistics;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The forms that chunks take, and the bounds that footers give for them. */
class ChunkFormsTest {
    private TestFiles files;

    @BeforeEach
    void start(@TempDir Path folder) {
        files = new TestFiles(folder);
    }

    @Test
    void numbersTakeTheNarrowestArrayWhateverTheirSize() {
        PackedChunk chunk = (PackedChunk) files.chunk(
                files.write(DataType.BIGINT, Arrays.asList(1L << 50, null, (1L << 50) + 255)), null);
        assertThat(chunk.width()).isEqualTo(1);
        assertThat(chunk.min()).isEqualTo(1L << 50);
        assertThat(chunk.max()).isEqualTo((1L << 50) + 255);
    }

    @Test
    void aChunkWithoutValuesIsConstant() {
        assertThat(files.chunk(files.write(DataType.VARCHAR, Arrays.asList(null, null)), null))
                .isEqualTo(new Chunk.Constant(null));
    }

    @Test
    void codesGoStraightIntoTheCallersDictionary() {
        List<String> values = Arrays.asList("b", null, "a", "b");
        Path file = files.write(DataType.VARCHAR, values);
        Dictionary shared = new Dictionary();
        Chunk.Coded mapped = (Chunk.Coded) files.chunk(file, entries -> {
            IntStream.range(0, 1000).forEach(_ -> shared.add(new byte[0], 0, 0));
            int[] codes = IntStream.range(0, entries.size())
                    .map(e -> shared.add(entries.bytes(), entries.start(e), entries.end(e)))
                    .toArray();
            shared.publish();
            return new DictionaryMapper.Mapping(shared, codes);
        });
        assertThat(mapped.dictionary()).isSameAs(shared);
        assertThat(mapped.ownsDictionary()).isFalse();
        assertThat(mapped.codes().width()).isEqualTo(1);
        assertThat(TestFiles.values(mapped, 4, DataType.VARCHAR)).isEqualTo(values);
        assertThat(((Chunk.Coded) files.chunk(file, _ -> null)).ownsDictionary())
                .isTrue();
    }

    @Test
    void aWriterMayGiveUpOnItsDictionaryPartWay() throws IOException {
        Map<DataType, IntFunction<Object>> makers = Map.of(
                DataType.VARCHAR,
                n -> "text " + n,
                DataType.BIGINT,
                n -> 7L * n,
                DataType.DOUBLE,
                n -> n / 7.0,
                DataType.decimal(30, 2),
                n -> BigDecimal.valueOf(-n, 2));
        for (DataType type : makers.keySet()) {
            List<Object> few = IntStream.range(0, 101)
                    .mapToObj(n -> n % 9 == 0 ? null : makers.get(type).apply(n % 3))
                    .toList();
            List<Object> many = IntStream.range(0, 5000)
                    .mapToObj(n -> n % 50 == 0 ? null : makers.get(type).apply(n))
                    .toList();
            FileParts parts = FileParts.of(files.write(type, few));
            parts.pages().addAll(FileParts.of(files.write(type, many)).pages());
            parts.claimRows(few.size() + many.size());
            parts.chunk().unsetStatistics();
            TestFiles.assertSame(
                    files.read(parts.write(files.newPath()), 0),
                    Stream.concat(few.stream(), many.stream()).toList(),
                    type.toString());
        }
    }

    @Test
    void rangesAreInTheDeclaredType() {
        Path numbers = files.write(DataType.INTEGER, Arrays.asList(3L, null, -2L));
        assertThat(range(numbers, DataType.decimal(20, 1)))
                .isEqualTo(new ValueRange(new BigDecimal("-2.0"), new BigDecimal("3.0")));
        assertThat(range(numbers, DataType.DOUBLE)).isEqualTo(new ValueRange(-2.0, 3.0));
        assertThat(range(files.write(DataType.VARCHAR, List.of("é", "a")), DataType.VARCHAR))
                .isEqualTo(new ValueRange("a", "é"));
    }

    @Test
    void doublesMayHoldNaNUnlessTheFileSaysNot() throws IOException {
        Path file = files.write(DataType.DOUBLE, List.of(0.0, 2.0));
        assertThat(range(file, DataType.DOUBLE)).isEqualTo(new ValueRange(-0.0, 2.0));
        assertThat(rangeAfter(file, Statistics::unsetNan_count)).isEqualTo(new ValueRange(-0.0, Double.NaN));
        assertThat(rangeAfter(file, statistics -> statistics.setMax_value(new byte[] {0, 0, 0, 0, 0, 0, -8, 127})))
                .isNull();
    }

    @Test
    void doubtfulStatisticsAreIgnored() throws IOException {
        Consumer<Statistics> makeLegacy = statistics -> {
            statistics.setMin(statistics.getMin_value()).setMax(statistics.getMax_value());
            statistics.unsetMin_value();
            statistics.unsetMax_value();
        };
        Path text = files.write(DataType.VARCHAR, List.of("a", "é"));
        Path numbers = files.write(DataType.INTEGER, List.of(1L, 2L));
        assertThat(rangeAfter(numbers, makeLegacy)).isEqualTo(new ValueRange(1L, 2L));
        assertThat(rangeAfter(text, makeLegacy)).isNull();
        assertThat(rangeAfter(text, statistics -> statistics.setMax_value(new byte[] {(byte) 0xC3})))
                .isNull();
        assertThat(rangeAfter(numbers, statistics -> statistics.setMin_value(new byte[] {9, 0, 0, 0})))
                .isNull();
        assertThat(rangeAfter(numbers, statistics -> statistics.setMin_value(new byte[] {1})))
                .isNull();
    }

    @Test
    void theWarmUpReadsItsOwnFile() {
        assertThatNoException().isThrownBy(ReaderWarmUp::run);
    }

    private ValueRange rangeAfter(Path file, Consumer<Statistics> change) throws IOException {
        FileParts parts = FileParts.of(file);
        change.accept(parts.chunk().getStatistics());
        return range(
                parts.write(files.newPath()), files.footer(file).column("c").type());
    }

    private ValueRange range(Path file, DataType as) {
        ParquetFooter footer = files.footer(file);
        return footer.range(0, footer.column("c"), as);
    }
}
