package dev.aviary.node.slt;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One record of a sqllogictest file. */
sealed interface Step {
    /** Where the record starts, counted from 1. */
    int line();

    String sql();

    record Succeeds(int line, String sql) implements Step {}

    /** @param word what the error must contain, in any letter case */
    record Fails(int line, String sql, String word) implements Step {}

    /**
     * @param types a letter for each column: I for integers, R for numbers that match approximately, T for text
     * @param view the view that must answer, or null if any route will do
     */
    record Answers(
            int line,
            String sql,
            String types,
            boolean ordered,
            @Nullable String view,
            List<List<String>> rows) implements Step {}

    /** Records are separated by empty lines, and what a record expects follows a line of four dashes. */
    static List<Step> parse(String script) {
        List<Step> steps = new ArrayList<>();
        List<String> lines = script.lines().toList();
        int at = 0;
        while (at < lines.size()) {
            if (lines.get(at).isBlank() || lines.get(at).startsWith("#")) {
                at++;
            } else {
                List<String> record = lines.subList(at, lines.size()).stream()
                        .takeWhile(line -> !line.isEmpty())
                        .toList();
                steps.add(parse(at + 1, record));
                at += record.size();
            }
        }
        return steps;
    }

    private static Step parse(int line, List<String> record) {
        int dashes = record.contains("----") ? record.indexOf("----") : record.size();
        String sql = String.join("\n", record.subList(1, dashes));
        List<String> expected = record.stream().skip(dashes + 1L).toList();
        String heading = record.getFirst().strip();
        Matcher query = Pattern.compile("query ([IRT]+)(?: (nosort|rowsort))?(?: via=(\\S+))?")
                .matcher(heading);
        if (query.matches()) {
            List<List<String>> rows =
                    expected.stream().map(row -> List.of(row.split("\t", -1))).toList();
            return new Answers(line, sql, query.group(1), !"rowsort".equals(query.group(2)), query.group(3), rows);
        }
        return switch (heading) {
            case "statement ok" -> new Succeeds(line, sql);
            case "statement error" -> new Fails(line, sql, String.join("\n", expected));
            default -> throw new IllegalArgumentException("Line " + line + " starts no known record: " + heading);
        };
    }
}
