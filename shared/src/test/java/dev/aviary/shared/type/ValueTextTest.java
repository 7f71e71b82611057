package dev.aviary.shared.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.function.Oracle;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ValueTextTest {
    private static final ZoneId ZONE = ZoneId.of("America/New_York");

    /** Texts to read, separated by bars. */
    record Texts(DataType type, String texts) {
        @Override
        public String toString() {
            return type.toString();
        }
    }

    static Stream<Texts> texts() {
        String numbers =
                "0|-0|7| +12 |1_000|1__0|_1|2.5|-2.5|.5|5.|1e2|1E-1|1.005|99.995|127|128|-128|-129|1e|--1||1 2|abc|1d"
                        + "|9223372036854775807|9223372036854775808|-9223372036854775808|1e30|1e-30";
        String floats = numbers + "|1e15|1e16|1e-4|1.5e-5|123456789|0.1|1e100|1e400|inf|-Infinity|NaN";
        String timestamps = "2024-1-2|2024/01/02|2024-01/02|2024-02-30|20240102|24-01-02|0000-01-02|-0005-01-02"
                + "|0005-01-02 (BC)|12345-01-02|epoch| 2024-01-02|2024-01-02x|2024-01-02T10:00|2024-01-02 10"
                + "|2024-01-02 10:00:00+02|2024-01-02 23:00:00-05:30|2024-01-02 10:00:00+0230|2024-01-02 10:00:00Z"
                + "|2024-01-02 10:00:00 Europe/Paris|2024-01-02 10:00:00 UTC|2024-01-02 10:00:00.1234567"
                + "|2024-01-02 10:00:00.50|2024-01-02 24:00:00|2024-01-02 10:61:00|2024-03-10 02:30:00"
                + "|2024-11-03 01:30:00|1800-01-01 00:00:00Z|1969-12-31 23:59:59.999999";
        return Stream.of(
                new Texts(DataType.BOOLEAN, "true|T|yes|y|1|FALSE|no|0|on|2| t|"),
                new Texts(DataType.TINYINT, numbers + "|0x1F|0b11|0xFF"),
                new Texts(DataType.BIGINT, numbers),
                new Texts(DataType.decimal(4, 2), numbers),
                new Texts(DataType.decimal(2, 2), "0.1|-0.1|0|0.995"),
                new Texts(DataType.decimal(38, 6), numbers),
                new Texts(DataType.FLOAT, floats),
                new Texts(DataType.DOUBLE, floats),
                new Texts(DataType.BLOB, "abc|a\\x00\\x5C\\xff|\"|é|\\x0|\\xZZ|a\\b|"),
                new Texts(DataType.DATE, timestamps),
                new Texts(DataType.TIMESTAMP, timestamps),
                new Texts(DataType.TIMESTAMPTZ, timestamps),
                new Texts(
                        DataType.TIME,
                        "1:2|10:00:01.25|24:00:00|24:00:01|10:00:60|10:00:00+02|2024-01-02 10:00:00|10|"),
                new Texts(
                        DataType.INTERVAL,
                        "0 day|5|1.5|1 DAY|1.5 day|1.5 month|1.3 year|1.5 week|1.5 quarter|-1.25 hours|1 day ago|1d 2h"
                                + "|@ 1 mon|1 day 02:03:04.5|-02:03|100:00:00|-1 day -1 year -1 month|14 months|2 centuries|1500 ms"
                                + "|3 us|P1D|1 dow|day||3000000000 days"));
    }

    @ParameterizedTest
    @MethodSource("texts")
    void readsAndWritesAsDuckDbCasts(Texts sample) throws SQLException {
        List<String> texts = List.of(sample.texts().split("\\|", -1));
        String rows = IntStream.range(0, texts.size())
                .mapToObj(i -> "(" + i + ", '" + texts.get(i) + "')")
                .collect(Collectors.joining(", ", "SELECT * FROM (VALUES ", ") AS v(id, s)"));
        try (Oracle oracle = new Oracle(ZONE, rows)) {
            List<String> expected =
                    oracle.ask("TRY_CAST(s AS " + sample.type() + ")").outcomes();
            for (int i = 0; i < texts.size(); i++) {
                Object value = ValueText.tryParse(texts.get(i), sample.type(), ZONE);
                assertThat(value == null ? null : ValueText.format(value, sample.type(), ZONE))
                        .as("'%s'", texts.get(i))
                        .isEqualTo(expected.get(i));
            }
        }
    }

    @Test
    void anErrorShowsTheTextAndTheType() {
        assertThatThrownBy(() -> ValueText.parse("soon", DataType.DATE, ZONE))
                .isInstanceOfSatisfying(
                        AviaryException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.INVALID_CAST))
                .hasMessage("Could not convert 'soon' to DATE");
    }

    @Test
    void aHugeExponentIsNotSpelledOut() {
        assertThat(ValueText.tryParse("1e999999999", DataType.BIGINT, ZONE)).isNull();
        assertThat(ValueText.tryParse("1e-999999999", DataType.BIGINT, ZONE)).isEqualTo(0L);
    }
}
