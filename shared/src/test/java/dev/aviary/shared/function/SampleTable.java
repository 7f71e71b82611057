package dev.aviary.shared.function;

import static dev.aviary.shared.type.DataType.decimal;

import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.ValueText;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rows of every flat type, drawn from values that tend to break things. The first rows avoid the extremes. */
record SampleTable(List<List<String>> texts, ZoneId zone) {
    /** Values as text: ordinary ones, then extremes, each list separated by bars. */
    record Source(DataType type, String ordinary, String extremes) {
        String pick(Random random, boolean tame) {
            String[] values = (tame || random.nextInt(3) > 0 ? ordinary : extremes).split("\\|", -1);
            return values[random.nextInt(values.length)];
        }
    }

    static final int ROWS = 140;
    static final int TAME_ROWS = 70;

    private static final String SMALL = "0|1|-1|2|3|5|-7|10|15|-25|100";
    private static final String FRACTIONS = "0|1|-1|0.5|-0.5|1.5|2.5|-2.5|0.05|-0.15|7.25|12.75|99.99";
    private static final String TIMESTAMPS = "2024-03-10 01:59:59.999999|2024-03-10 02:30:00|2024-03-10 12:00:00"
            + "|2024-03-09 02:30:00|2024-11-03 01:30:00|2024-11-02 23:15:10.25|2024-01-31 00:00:00|2024-02-29 23:59:59"
            + "|2023-01-01 00:00:00|2024-12-30 08:07:06.005";
    private static final String FAR_TIMESTAMPS =
            "1969-12-31 23:59:59.5|1970-01-01 00:00:00|1901-06-01 12:00:00|2000-01-01 00:00:00|2001-01-01 00:00:00"
                    + "|2399-12-31 23:59:59.999999";

    static final List<Source> SOURCES = List.of(
            new Source(DataType.BOOLEAN, "true|false", "true|false"),
            new Source(DataType.TINYINT, SMALL, "127|-128|-127|64"),
            new Source(DataType.SMALLINT, SMALL, "32767|-32768|128|999"),
            new Source(DataType.INTEGER, SMALL + "|2024|-365", "2147483647|-2147483648|65536|1000000"),
            new Source(
                    DataType.BIGINT,
                    SMALL + "|123456789",
                    "9223372036854775807|-9223372036854775808|4294967296|9007199254740993"),
            new Source(decimal(4, 2), FRACTIONS, "99.99|-99.99|0.01"),
            new Source(decimal(15, 2), FRACTIONS + "|12345.67", "9999999999999.99|-9999999999999.99|0.01"),
            new Source(decimal(18, 6), FRACTIONS + "|0.123456", "999999999999.999999|-999999999999.5|0.000001"),
            new Source(
                    decimal(28, 10),
                    FRACTIONS + "|0.1234567891",
                    "999999999999999999.9999999999|-922337203.6854775808|1844674407.3709551616"),
            new Source(
                    decimal(38, 0),
                    SMALL,
                    "9".repeat(38) + "|-" + "9".repeat(38)
                            + "|9223372036854775808|-9223372036854775808|-18446744073709551616"),
            new Source(DataType.FLOAT, FRACTIONS, "nan|inf|-inf|-0.0|3.4e38|1e-10|16777216"),
            new Source(
                    DataType.DOUBLE,
                    FRACTIONS + "|0.1|1234.5678",
                    "nan|inf|-inf|-0.0|1.7e308|1e-300|9223372036854775808|1e16|2147483647.5"),
            new Source(
                    DataType.VARCHAR,
                    "|a|ab|abab|aab|A|Hello| b |héllo|É|straße|12|-3|1.5|true|2024-03-10",
                    "日本語|a😀b|%|a_b|1e2|300|10:20:30|1 day|\u00a0x "),
            new Source(
                    DataType.VARCHAR,
                    "%|a%|%b|%a%|_|a_%|%a_|%_b%|h_llo|%l_o%|a%b%b|ab|%É%|",
                    "__|%%|_%_|%a_a%|a#%|%#_%|_😀_|%本%"),
            new Source(
                    DataType.DATE,
                    "2024-03-10|2024-03-11|2024-02-29|2024-01-31|2023-01-01|2024-12-30|2024-11-03",
                    "1970-01-01|1969-12-31|1900-03-01|2000-01-01|2001-01-01|2399-12-31"),
            new Source(DataType.TIME, "00:00:00|12:30:45|23:59:59.999999|01:02:03.5", "00:00:00.000001|12:00:00"),
            new Source(DataType.TIMESTAMP, TIMESTAMPS, FAR_TIMESTAMPS),
            new Source(DataType.TIMESTAMPTZ, TIMESTAMPS + "|2024-11-03 05:30:00Z|2024-11-03 06:30:00Z", FAR_TIMESTAMPS),
            new Source(
                    DataType.INTERVAL,
                    "0 days|1 day|-1 day|24 hours|1 month|30 days|90 minutes|1 year 2 months 3 days 04:05:06.5|-13 months",
                    "1 month -1 day|-1 day 2 hours|100 years|1 microsecond|-1000 hours"));

    static SampleTable random(Random random, ZoneId zone) {
        List<List<String>> rows = new ArrayList<>();
        for (int row = 0; row < ROWS; row++) {
            List<String> values = new ArrayList<>();
            for (Source source : SOURCES) {
                values.add(
                        row >= TAME_ROWS / 2 && random.nextInt(6) == 0 ? null : source.pick(random, row < TAME_ROWS));
            }
            rows.add(values);
        }
        return new SampleTable(rows, zone);
    }

    static String sql(String text, DataType type) {
        return "CAST(" + (text == null ? "NULL" : "'" + text + "'") + " AS " + type + ")";
    }

    /** A query for the rows, with an id and columns named c0, c1 and so on. */
    String query() {
        StringJoiner rows = new StringJoiner(", ");
        for (int row = 0; row < ROWS; row++) {
            StringJoiner values = new StringJoiner(", ", "(" + row + ", ", ")");
            for (int c = 0; c < SOURCES.size(); c++) {
                values.add(sql(texts.get(row).get(c), SOURCES.get(c).type()));
            }
            rows.add(values.toString());
        }
        String names = IntStream.range(0, SOURCES.size()).mapToObj(c -> "c" + c).collect(Collectors.joining(", "));
        return "SELECT * FROM (VALUES " + rows + ") AS v(id, " + names + ")";
    }

    /** Plain columns, with a misleading value under each NULL. */
    Column[] columns(Random random) {
        Column[] columns = new Column[SOURCES.size()];
        for (int c = 0; c < columns.length; c++) {
            Source source = SOURCES.get(c);
            columns[c] = Column.of(source.type());
            for (List<String> row : texts) {
                String text = row.get(c) == null ? source.pick(random, false) : row.get(c);
                Cells.append(columns[c], ValueText.parse(text, source.type(), zone));
                if (row.get(c) == null) {
                    columns[c].setNull(columns[c].size() - 1);
                }
            }
        }
        return columns;
    }
}
