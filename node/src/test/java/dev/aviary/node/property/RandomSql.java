package dev.aviary.node.property;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes up rows, view definitions and queries for one table. Most queries are made from a view's own parts. */
final class RandomSql {
    /** In this order in the table, with any partition columns last. */
    static final List<String> COLUMNS = List.of(
            "k VARCHAR",
            "n INTEGER",
            "big BIGINT",
            "u VARCHAR",
            "price DECIMAL(10,2)",
            "wide DECIMAL(30,4)",
            "f DOUBLE",
            "ts TIMESTAMP",
            "ok BOOLEAN",
            "q VARCHAR",
            "p INTEGER");

    private static final List<String> KEYS = List.of(
            "k",
            "k",
            "n",
            "n",
            "big",
            "u",
            "price",
            "wide",
            "f",
            "ok",
            "p",
            "p",
            "q",
            "n % 3",
            "upper(k)",
            "date_trunc('day', ts)",
            "extract(hour FROM ts)",
            "CAST(ts AS DATE)",
            "p + n",
            "CASE WHEN price > 5 THEN 'dear' WHEN ok THEN k END");
    private static final List<String> NUMBERS =
            List.of("n", "price", "wide", "f", "p", "n * price", "n + 1", "big // 65536");
    private static final List<String> VALUES = List.of("k", "u", "n", "big", "price", "wide", "f", "ts", "q", "p");

    private final Random random;
    private final int spread;

    /** A grouped query in parts. */
    record Block(List<String> filters, List<String> keys, List<String> aggregates) {
        String sql() {
            List<String> outputs =
                    Stream.concat(keys.stream(), aggregates.stream()).toList();
            return "SELECT " + aliased(outputs) + " FROM t" + where(filters)
                    + (keys.isEmpty() ? "" : " GROUP BY " + ordinals(keys.size()));
        }

        int width() {
            return keys.size() + aggregates.size();
        }
    }

    RandomSql(Random random) {
        this.random = random;
        spread = 2 + random.nextInt(random.nextBoolean() ? 6 : 200);
    }

    /** A row of literals. Doubles are quarters, so that their sums are exact in any order. */
    String row(String q, String p) {
        return Stream.of(
                        orNull("'" + pick(List.of("ant", "Ant", "bee", "", "é", "a rather long name")) + "'"),
                        orNull(random.nextInt(spread) - 2),
                        orNull(
                                random.nextInt(20) == 0
                                        ? pick(List.of(Long.MAX_VALUE, Long.MIN_VALUE + 1))
                                        : (long) random.nextInt(spread) << 33),
                        orNull("'user" + random.nextInt(4 * spread) + "'"),
                        orNull(BigDecimal.valueOf(random.nextInt(10 * spread) * 37L, 2)),
                        orNull(random.nextInt(spread) + (random.nextInt(9) == 0 ? "0".repeat(22) : "") + ".0625"),
                        orNull("CAST('"
                                + (random.nextInt(200) == 0 ? "NaN" : String.valueOf(random.nextInt(spread) / 4.0 - 1))
                                + "' AS DOUBLE)"),
                        orNull("TIMESTAMP '2024-02-%d %02d:30:00'"
                                .formatted(26 + random.nextInt(4), random.nextInt(24))),
                        orNull(random.nextBoolean()),
                        q,
                        p)
                .collect(Collectors.joining(", ", "(", ")"));
    }

    String partitionText() {
        return orNull("'" + pick(List.of("x", "y")) + "'");
    }

    String partitionNumber() {
        return orNull(random.nextInt(6));
    }

    Block view() {
        return new Block(
                some(random.nextInt(4) / 3, () -> filterOn(pick(VALUES))),
                some(random.nextInt(4), () -> pick(KEYS)),
                some(1 + random.nextInt(4), this::aggregate));
    }

    /** A query that the view can probably answer, and sometimes one that it just cannot. */
    String queryLike(Block view) {
        List<String> dimensions =
                Stream.concat(view.keys().stream(), Stream.of("p")).toList();
        List<String> filters = new ArrayList<>(random.nextInt(8) == 0 ? List.of() : view.filters());
        filters.addAll(
                some(random.nextInt(3), () -> filterOn(random.nextInt(12) == 0 ? pick(VALUES) : pick(dimensions))));
        List<String> keys = some(random.nextInt(3), () -> random.nextInt(15) == 0 ? pick(KEYS) : pick(dimensions));
        List<String> aggregates = some(1 + random.nextInt(3), () -> switch (random.nextInt(12)) {
            case 0 -> aggregate();
            case 1 -> "count(*)";
            case 2 -> pick(List.of("min(", "max(", "count(", "count(DISTINCT ")) + pick(dimensions) + ")";
            case 3 -> pick(List.of("sum(p)", "avg(p)", "sum(2)"));
            case 4 -> pick(view.aggregates()).replace("avg(", pick(List.of("sum(", "count(")));
            default -> pick(view.aggregates());
        });
        if (!keys.isEmpty() && random.nextInt(10) == 0) {
            return ordered("SELECT DISTINCT " + aliased(keys) + " FROM t" + where(filters), keys.size());
        }
        Block query = new Block(filters, keys, aggregates);
        return ordered(
                query.sql() + (random.nextInt(6) == 0 ? " HAVING count(*) > " + random.nextInt(5) : ""), query.width());
    }

    /** A query of rows, which no view answers. */
    String rowQuery() {
        List<String> outputs = some(1 + random.nextInt(3), () -> pick(random.nextBoolean() ? VALUES : KEYS));
        return ordered(
                "SELECT " + aliased(outputs) + " FROM t" + where(some(random.nextInt(3), () -> filterOn(pick(KEYS)))),
                outputs.size());
    }

    /** Orders by every column, so that answers compare row by row. */
    String ordered(String query, int width) {
        List<Integer> columns =
                new ArrayList<>(IntStream.rangeClosed(1, width).boxed().toList());
        Collections.shuffle(columns, random);
        String keys = columns.stream()
                .map(column -> column + pick(List.of("", " DESC", " NULLS FIRST", " DESC NULLS FIRST")))
                .collect(Collectors.joining(", "));
        String limit = random.nextInt(3) > 0 ? "" : " LIMIT " + random.nextInt(8) + " OFFSET " + random.nextInt(3);
        return query + " ORDER BY " + keys + limit;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String aggregate() {
        return switch (random.nextInt(9)) {
            case 0 -> "count(*)";
            case 1 -> "count(" + pick(VALUES) + ")";
            case 2 -> "count(DISTINCT " + pick(VALUES) + ")";
            case 3, 4 -> pick(List.of("min(", "max(")) + pick(VALUES) + ")";
            // An average of decimals may round differently, which would make the order of two equal ones differ.
            case 5 -> "avg(" + pick(List.of("n", "f", "p", "DISTINCT n")) + ")";
            case 6 -> "sum(" + pick(NUMBERS) + ") FILTER (WHERE " + filterOn(pick(VALUES)) + ")";
            default -> "sum(" + (random.nextInt(6) == 0 ? "DISTINCT " : "") + pick(NUMBERS) + ")";
        };
    }

    private String filterOn(String expression) {
        String operand = "(" + expression + ")";
        return switch (random.nextInt(8)) {
            case 0 -> operand + pick(List.of(" IS NULL", " IS NOT NULL"));
            case 1 ->
                operand + pick(List.of(" IN (", " NOT IN ("))
                        + String.join(", ", some(1 + random.nextInt(9), () -> literalFor(expression))) + ")";
            case 2 -> "(" + filterOn(expression) + " OR " + filterOn(random.nextBoolean() ? expression : "p") + ")";
            case 3 -> operand + " BETWEEN " + literalFor(expression) + " AND " + literalFor(expression);
            case 4 -> "CAST(" + expression + " AS VARCHAR) LIKE " + pick(List.of("'%1%'", "'a%'", "'_'", "'%e'"));
            default -> operand + " " + pick(List.of("=", "<>", "<", "<=", ">", ">=")) + " " + literalFor(expression);
        };
    }

    private String literalFor(String expression) {
        return switch (expression) {
            case "k", "q", "upper(k)" -> pick(List.of("'ant'", "'ANT'", "'bee'", "'x'", "'é'", "''"));
            case "u" -> "'user" + random.nextInt(4 * spread) + "'";
            case "ok" -> String.valueOf(random.nextBoolean());
            case "big" -> String.valueOf((long) random.nextInt(spread) << 33);
            case "ts", "date_trunc('day', ts)", "CAST(ts AS DATE)" ->
                pick(List.of("DATE '2024-02-%d'", "TIMESTAMP '2024-02-%d 12:30:00'"))
                        .formatted(26 + random.nextInt(4));
            default ->
                expression.startsWith("CASE")
                        ? "'dear'"
                        : random.nextInt(Math.min(spread, 12)) + (random.nextInt(5) == 0 ? ".5" : "");
        };
    }

    private String orNull(Object literal) {
        return random.nextInt(9) == 0 ? "NULL" : literal.toString();
    }

    private static List<String> some(int count, Supplier<String> part) {
        return Stream.generate(part).limit(count).distinct().toList();
    }

    private static String aliased(List<String> outputs) {
        return IntStream.range(0, outputs.size())
                .mapToObj(c -> outputs.get(c) + " AS c" + c)
                .collect(Collectors.joining(", "));
    }

    private static String where(List<String> filters) {
        return filters.isEmpty() ? "" : " WHERE " + String.join(" AND ", filters);
    }

    private static String ordinals(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(Integer::toString).collect(Collectors.joining(", "));
    }
}
