package dev.aviary.loadtests.harness;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Prints Markdown tables row by row as figures arrive, and at the end every measure beside its target. */
public final class Report {
    private static final int NAME_WIDTH = 22;
    private static final int MIN_FIGURE_WIDTH = 8;

    private final PrintStream out;
    private final List<List<String>> measures = new ArrayList<>();
    private List<Integer> widths = List.of();

    public Report(PrintStream out) {
        this.out = out;
    }

    public static String millis(double millis) {
        return String.format(Locale.ROOT, millis < 100 ? "%.1f" : "%.0f", millis);
    }

    public static String ratio(double ratio) {
        return String.format(Locale.ROOT, ratio < 100 ? "%.2fx" : "%.0fx", ratio);
    }

    public static String megabytes(long bytes) {
        return String.format(Locale.ROOT, "%,d MiB", bytes >> 20);
    }

    public void line(String text) {
        out.println(text);
    }

    /** Starts a table whose first column names a thing and whose others hold figures. */
    public void table(String title, String... headings) {
        start(
                title,
                List.of(headings),
                IntStream.range(0, headings.length)
                        .mapToObj(c -> Math.max(headings[c].length(), c == 0 ? NAME_WIDTH : MIN_FIGURE_WIDTH))
                        .toList());
    }

    public void row(String... cells) {
        print(List.of(cells));
    }

    public void measure(String name, String result, String target, boolean met) {
        measures.add(List.of(name, result, target, met ? "met" : "MISSED"));
    }

    /** A measure that is reported beside the others and has no verdict. */
    public void measure(String name, String result) {
        measures.add(List.of(name, result, "", ""));
    }

    public void printMeasures() {
        List<String> headings = List.of("Measure", "Result", "Target", "Verdict");
        start(
                "Targets",
                headings,
                IntStream.range(0, headings.size())
                        .mapToObj(c -> measures.stream()
                                .map(row -> row.get(c).length())
                                .reduce(headings.get(c).length(), Math::max))
                        .toList());
        measures.forEach(this::print);
    }

    private void start(String title, List<String> headings, List<Integer> columnWidths) {
        widths = columnWidths;
        out.printf("%n%s%n%n", title);
        print(headings);
        print(widths.stream().map("-"::repeat).toList());
    }

    private void print(List<String> cells) {
        StringJoiner line = new StringJoiner(" | ", "| ", " |");
        for (int c = 0; c < cells.size(); c++) {
            String cell = cells.get(c);
            String padding = " ".repeat(Math.max(0, widths.get(c) - cell.length()));
            line.add(cell.matches("[\\d.,]+(x| MiB)?") ? padding + cell : cell + padding);
        }
        out.println(line);
    }
}
