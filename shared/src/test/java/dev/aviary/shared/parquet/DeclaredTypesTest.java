package dev.aviary.shared.parquet;

import static dev.aviary.shared.type.DataType.BIGINT;
import static dev.aviary.shared.type.DataType.BLOB;
import static dev.aviary.shared.type.DataType.DATE;
import static dev.aviary.shared.type.DataType.DOUBLE;
import static dev.aviary.shared.type.DataType.FLOAT;
import static dev.aviary.shared.type.DataType.INTEGER;
import static dev.aviary.shared.type.DataType.TIMESTAMP;
import static dev.aviary.shared.type.DataType.TIMESTAMPTZ;
import static dev.aviary.shared.type.DataType.TINYINT;
import static dev.aviary.shared.type.DataType.VARCHAR;
import static dev.aviary.shared.type.DataType.decimal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.Blob;
import dev.aviary.shared.type.DataType;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reading a column as another type than its file's. */
class DeclaredTypesTest {
    private TestFiles files;

    @BeforeEach
    void start(@TempDir Path folder) {
        files = new TestFiles(folder);
    }

    @Test
    void numbersWiden() {
        assertReads(TINYINT, -128L, BIGINT, -128L);
        assertReads(INTEGER, -7L, decimal(12, 2), number("-7.00"));
        assertReads(BIGINT, Long.MIN_VALUE, decimal(38, 19), number(Long.MIN_VALUE + "." + "0".repeat(19)));
        assertReads(BIGINT, Long.MAX_VALUE, decimal(21, 2), number(Long.MAX_VALUE + ".00"));
        assertReads(BIGINT, Long.MAX_VALUE, DOUBLE, 0x1p63);
        assertReads(INTEGER, 16_777_217L, FLOAT, 16_777_216.0);
        assertReads(FLOAT, (double) 0.1f, DOUBLE, (double) 0.1f);
        assertReads(decimal(4, 1), number("-0.3"), DOUBLE, -0.3);
        assertReads(decimal(30, 1), number("1" + "0".repeat(25) + ".5"), DOUBLE, 1e25);
        assertReads(decimal(4, 1), number("-12.5"), decimal(30, 3), number("-12.500"));
    }

    @Test
    void numbersNarrowWhenEveryValueFits() {
        assertReads(BIGINT, (long) Integer.MIN_VALUE, INTEGER, (long) Integer.MIN_VALUE);
        assertReads(decimal(20, 0), number(String.valueOf(Long.MAX_VALUE)), BIGINT, Long.MAX_VALUE);
        assertReads(decimal(38, 4), number("-99.9000"), decimal(3, 1), number("-99.9"));
        assertReads(decimal(9, 2), number("0.00"), TINYINT, 0L);
    }

    @Test
    void aValueThatDoesNotFitIsNamed() {
        assertRefused(BIGINT, 3_000_000_000L, INTEGER, "3000000000 does not fit the type INTEGER");
        assertRefused(BIGINT, -129L, TINYINT, "-129");
        assertRefused(INTEGER, 1000L, decimal(5, 2), "1000");
        assertRefused(decimal(20, 0), number("9223372036854775808"), BIGINT, "9223372036854775808");
        assertRefused(decimal(9, 2), number("1.25"), decimal(9, 1), "1.25");
        assertRefused(decimal(38, 0), number("1" + "0".repeat(37)), decimal(38, 1), "DECIMAL(38,1)");
        assertRefused(DATE, (long) Integer.MAX_VALUE, TIMESTAMP, "+5881580-07-11");
        assertRefused(VARCHAR, "1", INTEGER, "its type is VARCHAR, which cannot be read as INTEGER");
    }

    @Test
    void timesAndText() {
        assertReads(DATE, -2L, TIMESTAMP, -172_800_000_000L);
        assertReads(TIMESTAMP, 5L, TIMESTAMPTZ, 5L);
        assertReads(TIMESTAMPTZ, 5L, TIMESTAMP, 5L);
        assertReads(BLOB, new Blob("c3a9"), VARCHAR, "é");
        assertReads(DataType.NULL, null, VARCHAR, null);
    }

    @Test
    void textMustBeUtf8() {
        for (String hex : List.of("ff", "61c3", "c080", "eda080", "616263646566676880")) {
            assertRefused(BLOB, new Blob(hex), VARCHAR, "not UTF-8");
        }
        Path halves = files.write(BLOB, List.of(new Blob("c3"), new Blob(""), new Blob("a9")));
        assertThatThrownBy(() -> files.read(halves, 0, VARCHAR)).hasMessageContaining("not UTF-8");
    }

    @Test
    void twoFilesShareTheWiderType() {
        assertThat(ParquetTypes.widen(BIGINT, INTEGER)).isEqualTo(BIGINT);
        assertThat(ParquetTypes.widen(INTEGER, decimal(5, 2))).isEqualTo(decimal(12, 2));
        assertThat(ParquetTypes.widen(decimal(10, 0), decimal(5, 4))).isEqualTo(decimal(14, 4));
        assertThat(ParquetTypes.widen(FLOAT, BIGINT)).isEqualTo(DOUBLE);
        assertThat(ParquetTypes.widen(DataType.NULL, FLOAT)).isEqualTo(FLOAT);
        assertThat(ParquetTypes.widen(TIMESTAMP, DATE)).isEqualTo(TIMESTAMP);
        assertThat(ParquetTypes.widen(BLOB, VARCHAR)).isEqualTo(VARCHAR);
        assertThat(ParquetTypes.widen(VARCHAR, INTEGER)).isNull();
        assertThat(ParquetTypes.widen(DataType.BOOLEAN, INTEGER)).isNull();
    }

    /** Tries both a plain page and a dictionary. */
    private void assertReads(DataType inFile, Object stored, DataType declared, Object expected) {
        for (int copies : new int[] {2, 20}) {
            Path file = files.write(inFile, afterNull(copies, stored));
            assertThat(files.read(file, 0, declared)).isEqualTo(afterNull(copies, expected));
        }
    }

    private void assertRefused(DataType inFile, Object stored, DataType declared, String words) {
        Path file = files.write(inFile, afterNull(1, stored));
        assertThatThrownBy(() -> files.read(file, 0, declared))
                .isInstanceOfSatisfying(
                        AviaryException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.BAD_FILE))
                .hasMessageContainingAll(file.toString(), "column \"c\"", words);
        ParquetFooter footer = files.footer(file);
        assertThat(footer.range(0, footer.column("c"), declared)).isNull();
    }

    private static List<Object> afterNull(int copies, Object value) {
        List<Object> values = new ArrayList<>(Collections.nCopies(copies, value));
        values.addFirst(null);
        return values;
    }

    private static BigDecimal number(String text) {
        return new BigDecimal(text);
    }
}
