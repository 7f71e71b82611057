package dev.aviary.shared.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.parquet.encoding.LittleEndian;
import dev.aviary.shared.storage.ReadableFile;
import dev.aviary.shared.type.DataType;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.apache.parquet.format.AesGcmV1;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.EncryptionAlgorithm;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever is wrong with a file, the error names it, and finding out takes little memory. */
class BadFilesTest {
    private static final int TRIALS = Integer.getInteger("aviary.corruptionTrials", 1500);
    private static final long MAX_ALLOCATED_BYTES = 32 << 20;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final List<Long> NUMBERS =
            LongStream.range(0, 300).map(n -> n % 7).boxed().toList();

    private TestFiles files;

    @BeforeEach
    void start(@TempDir Path folder) {
        files = new TestFiles(folder);
    }

    @ParameterizedTest
    @CsvSource({
        "uncompressed, V1",
        "uncompressed, V2",
        "snappy, V1",
        "zstd, V2",
        "gzip, V1",
        "brotli, V1",
        "lz4_raw, V1"
    })
    void damageToFilesWithoutChecksums(String codec, String version) throws SQLException, IOException {
        Path file = files.newPath();
        try (DuckDb duckDb = new DuckDb()) {
            duckDb.copy("""
                    SELECT n % 2 = 0, n % 5, n * n, 'k' || n % 9, 'text ' || n * 37, n / 3, (n * 11)::DECIMAL(30, 2),
                           to_days(n::INTEGER), md5(n::VARCHAR)::UUID, [n], make_timestamp(n * 1000003)
                    FROM (SELECT nullif(range, range // 7 * 7) AS n FROM range(200))""", file, "COMPRESSION %s, PARQUET_VERSION %s".formatted(codec, version));
        }
        assertThat(corrupt(Files.readAllBytes(file), (codec + version).hashCode()))
                .isPositive();
    }

    @Test
    void damageToOurOwnFiles() throws IOException {
        assertThat(corrupt(
                        Files.readAllBytes(files.write(DataType.VARCHAR, Arrays.asList("a", null, "é"), List.of("b"))),
                        1))
                .isPositive();
    }

    @Test
    void aChecksumCatchesAFlippedBit() throws IOException {
        assertBad("checksum", parts -> parts.pages().getLast().body()[9] ^= 1);
    }

    @Test
    void everyTruncationIsRefused() throws IOException {
        byte[] whole = Files.readAllBytes(files.write(DataType.BIGINT, NUMBERS));
        for (int length = 0; length < whole.length; length++) {
            assertThat(refusal(new MemoryFile(Arrays.copyOf(whole, length)))).isNotNull();
        }
    }

    @Test
    void liesAboutSizes() throws IOException {
        assertBad("claims 1099511627776 rows", parts -> parts.claimRows(1L << 40));
        assertBad("fewer rows", parts -> parts.claimRows(100_000_000));
        assertBad("more rows", parts -> parts.claimRows(5));
        assertBad(
                "outside the file",
                parts -> parts.chunk().setDictionary_page_offset(1L << 50).setData_page_offset(1L << 51));
        assertBad(
                "ends before its values",
                parts -> parts.pages()
                        .getFirst()
                        .header()
                        .getDictionary_page_header()
                        .setNum_values(Integer.MAX_VALUE));
        assertBad(
                "entry that its dictionary lacks",
                parts -> parts.pages()
                        .getFirst()
                        .header()
                        .getDictionary_page_header()
                        .setNum_values(6));
        assertBad("ends before its values", parts -> {
            parts.claimRows(100_000_000);
            parts.pages().getLast().header().getData_page_header().setNum_values(100_000_000);
        });
        for (CompressionCodec codec : CompressionCodec.values()) {
            assertBad("column \"c\"", parts -> {
                parts.chunk().setCodec(codec);
                parts.pages().getFirst().header().setUncompressed_page_size(2_000_000_000);
            });
        }
    }

    @Test
    void encryptionIsRefusedByName() throws IOException {
        assertBad(
                "encrypted",
                parts -> parts.metadata().setEncryption_algorithm(EncryptionAlgorithm.AES_GCM_V1(new AesGcmV1())));
        assertThat(refusal(new MemoryFile("PARE and what follows PARE".getBytes(StandardCharsets.US_ASCII))))
                .contains("encrypted");
    }

    @Test
    void aFooterNestedWithoutEndIsRefused() {
        ByteBuffer file = ByteBuffer.allocate(1 << 20).order(ByteOrder.LITTLE_ENDIAN);
        // Each byte opens a structure in an unknown field.
        Arrays.fill(file.array(), (byte) 0xFC);
        file.putInt(file.limit() - 8, file.limit() - 12).putInt(file.limit() - 4, FooterReader.MAGIC);
        assertThat(refusal(new MemoryFile(file.array()))).contains("footer is damaged");
    }

    @Test
    void aFileThatWasRewrittenHasChangedAndIsNotBad() throws IOException {
        Path path = files.write(DataType.BIGINT, NUMBERS);
        try (ReadableFile file = files.open(path)) {
            ParquetFooter footer = ParquetFooter.read(file);
            Files.write(path, new byte[(int) file.size() + 1]);
            assertThatThrownBy(() -> new ChunkReader().read(file, footer, 0, footer.column("c"), DataType.BIGINT, null))
                    .hasMessageContaining("was changed");
            assertThatThrownBy(() -> ParquetFooter.read(file)).hasMessageContaining("was changed");
        }
    }

    private void assertBad(String words, Consumer<FileParts> damage) throws IOException {
        FileParts parts = FileParts.of(files.write(DataType.BIGINT, NUMBERS));
        damage.accept(parts);
        try (ReadableFile file = files.open(parts.write(files.newPath()))) {
            assertThat(refusal(file)).contains(words);
        }
    }

    /** Returns how many of the damaged copies were refused. */
    private static int corrupt(byte[] whole, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int refused = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            byte[] damaged = whole.clone();
            int at = random.nextInt(whole.length - 4);
            switch (random.nextInt(3)) {
                case 0 -> damaged[at] ^= (byte) (1 << random.nextInt(8));
                case 1 -> damaged[at] = (byte) random.nextInt(256);
                default ->
                    LittleEndian.putInt(damaged, at, random.nextBoolean() ? Integer.MAX_VALUE : random.nextInt());
            }
            refused += refusal(new MemoryFile(damaged)) == null ? 0 : 1;
        }
        return refused;
    }

    /** Reads everything, and returns the error's message if there is one. */
    private static String refusal(ReadableFile file) {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        String message = null;
        try {
            ParquetFooter footer = ParquetFooter.read(file);
            ChunkReader reader = new ChunkReader();
            for (ParquetColumn column : footer.columns()) {
                for (int group = 0; group < footer.rowGroups() && !column.type().equals(DataType.NESTED); group++) {
                    footer.range(group, column, column.type());
                    reader.read(file, footer, group, column, column.type(), null);
                }
            }
        } catch (AviaryException e) {
            assertThat(e.code()).isEqualTo(ErrorCode.BAD_FILE);
            assertThat(e).hasMessageContaining(file.path());
            message = e.getMessage();
        }
        assertThat(THREADS.getCurrentThreadAllocatedBytes() - before)
                .as(message)
                .isLessThan(MAX_ALLOCATED_BYTES);
        return message;
    }
}
