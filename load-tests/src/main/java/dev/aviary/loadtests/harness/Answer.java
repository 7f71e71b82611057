package dev.aviary.loadtests.harness;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A query's rows in order, as its driver gave them, and the time until the last was read. */
public record Answer(List<List<@Nullable Object>> rows, double millis) {
    /** Sums of doubles depend on the order of adding. */
    private static final double RELATIVE_TOLERANCE = 1e-9;

    /** The first difference from another system's answer, or null if there is none. */
    public @Nullable String differenceFrom(Answer other) {
        if (rows.size() != other.rows.size()) {
            return "%d rows against %d".formatted(rows.size(), other.rows.size());
        }
        for (int r = 0; r < rows.size(); r++) {
            List<@Nullable Object> mine = rows.get(r);
            List<@Nullable Object> theirs = other.rows.get(r);
            if (mine.size() != theirs.size()
                    || !IntStream.range(0, mine.size()).allMatch(c -> same(mine.get(c), theirs.get(c)))) {
                return "row %d is %s against %s".formatted(r + 1, mine, theirs);
            }
        }
        return null;
    }

    /** The first row's value in a column, counted from zero. */
    public long number(int column) {
        return ((Number) Objects.requireNonNull(rows.getFirst().get(column))).longValue();
    }

    private static boolean same(@Nullable Object a, @Nullable Object b) {
        if (a == null || b == null) {
            return a == null && b == null;
        }
        if (a instanceof Number x && b instanceof Number y) {
            return (x instanceof Double || y instanceof Double)
                    ? Math.abs(x.doubleValue() - y.doubleValue()) <= RELATIVE_TOLERANCE * Math.abs(y.doubleValue())
                    : new BigDecimal(x.toString()).compareTo(new BigDecimal(y.toString())) == 0;
        }
        return comparable(a).equals(comparable(b));
    }

    /** Drivers choose different classes for the same day or moment. */
    private static Object comparable(Object value) {
        return switch (value) {
            case java.sql.Timestamp timestamp -> timestamp.toLocalDateTime();
            case java.sql.Date date -> date.toLocalDate();
            default -> value;
        };
    }
}
