package dev.aviary.node.slt;

import dev.aviary.node.TestNode;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a sqllogictest file, as DuckDB writes them, through JDBC and in a database of its own. */
public final class CaseRunner {
    private static final double RELATIVE_TOLERANCE = 1e-8;
    private static final AtomicInteger DATABASES = new AtomicInteger();

    private final Statement statement;

    private CaseRunner(Statement statement) {
        this.statement = statement;
    }

    /** Fails at the first record that does not hold, naming its line. */
    public static void run(TestNode node, String name, String script) throws SQLException {
        String database = "case_" + DATABASES.incrementAndGet();
        try (Connection connection = node.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + database);
            statement.execute("USE " + database);
            CaseRunner runner = new CaseRunner(statement);
            for (Step step : Step.parse(script)) {
                String fault = runner.faultOf(step);
                if (fault != null) {
                    throw new AssertionError("%s:%d\n%s\n%s".formatted(name, step.line(), step.sql(), fault));
                }
            }
        }
    }

    private @Nullable String faultOf(Step step) {
        try {
            List<List<String>> rows = execute(step.sql());
            return switch (step) {
                case Step.Succeeds _ -> null;
                case Step.Fails fails -> "succeeded, but should fail with: " + fails.word();
                case Step.Answers query ->
                    matches(query, rows)
                            ? routeFault(query)
                            : "gave\n" + text(rows) + "but should give\n" + text(query.rows());
            };
        } catch (SQLException e) {
            // The driver's own message quotes the statement, which would match almost any word.
            Throwable cause = e;
            while (cause instanceof SQLException && cause.getCause() != null) {
                cause = cause.getCause();
            }
            String message = String.valueOf(cause.getMessage()).split("\nat line \\d+, column", -1)[0];
            boolean expected = step instanceof Step.Fails fails
                    && !message.startsWith("Internal error")
                    && message.toLowerCase(Locale.ROOT).contains(fails.word().toLowerCase(Locale.ROOT));
            return expected ? null : "failed with: " + cause.getMessage();
        }
    }

    private @Nullable String routeFault(Step.Answers query) throws SQLException {
        if (query.view() == null) {
            return null;
        }
        String plan = text(execute("EXPLAIN " + query.sql()));
        return plan.contains("view " + query.view() + ": used")
                ? null
                : "should use the view " + query.view() + ":\n" + plan;
    }

    private static boolean matches(Step.Answers query, List<List<String>> rows) {
        List<List<String>> unmatched = new ArrayList<>(rows);
        for (List<String> expected : query.rows()) {
            int candidates = query.ordered() ? Math.min(1, unmatched.size()) : unmatched.size();
            int found = IntStream.range(0, candidates)
                    .filter(r -> matches(query.types(), expected, unmatched.get(r)))
                    .findFirst()
                    .orElse(-1);
            if (found < 0) {
                return false;
            }
            unmatched.remove(found);
        }
        return unmatched.isEmpty();
    }

    private static boolean matches(String types, List<String> expected, List<String> row) {
        return row.size() == types.length()
                && expected.size() == types.length()
                && IntStream.range(0, row.size())
                        .allMatch(c -> expected.get(c).equals(row.get(c))
                                || (types.charAt(c) == 'R' && near(expected.get(c), row.get(c))));
    }

    private static boolean near(String expected, String actual) {
        try {
            double wanted = Double.parseDouble(expected);
            return Math.abs(Double.parseDouble(actual) - wanted) <= RELATIVE_TOLERANCE * Math.abs(wanted);
        } catch (NumberFormatException _) {
            return false;
        }
    }

    private List<List<String>> execute(String sql) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        if (statement.execute(sql)) {
            try (ResultSet result = statement.getResultSet()) {
                while (result.next()) {
                    List<String> row = new ArrayList<>();
                    for (int c = 1; c <= result.getMetaData().getColumnCount(); c++) {
                        row.add(cell(result, c));
                    }
                    rows.add(row);
                }
            }
        }
        return rows;
    }

    private static String cell(ResultSet result, int column) throws SQLException {
        return switch (result.getObject(column)) {
            case null -> "NULL";
            case String text -> text.isEmpty() ? "(empty)" : text;
            case BigDecimal decimal -> decimal.toPlainString();
            case Timestamp _ -> timestamp(result.getObject(column, LocalDateTime.class));
            case Object other -> other.toString();
        };
    }

    private static String timestamp(LocalDateTime time) {
        return time.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }

    private static String text(List<List<String>> rows) {
        return rows.stream().map(row -> String.join("\t", row) + "\n").collect(Collectors.joining());
    }
}
