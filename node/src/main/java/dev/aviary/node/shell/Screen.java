package dev.aviary.node.shell;

import java.io.PrintStream;
import java.io.Writer;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * Where a command writes.
 *
 * @param results takes nothing but results, so that it can be piped
 * @param messages takes timings, progress and errors
 * @param terminal whether a person is watching
 */
public record Screen(Writer results, PrintStream messages, boolean terminal) {
    /** Spells out control characters, which would break a line or give orders to the terminal. */
    static String printable(String text) {
        if (text.chars().noneMatch(Character::isISOControl)) {
            return text;
        }
        StringBuilder shown = new StringBuilder();
        text.codePoints().forEach(c -> {
            switch (c) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default -> shown.append(Character.isISOControl(c) ? "\\x%02X".formatted(c) : Character.toString(c));
            }
        });
        return shown.toString();
    }

    public static String duration(Duration time) {
        double millis = time.toNanos() / 1e6;
        return millis >= 1000
                ? String.format(Locale.ROOT, "%.2f s", millis / 1000)
                : String.format(Locale.ROOT, millis < 10 ? "%.1f ms" : "%.0f ms", millis);
    }

    public static String rows(long count) {
        return String.format(Locale.ROOT, count == 1 ? "%,d row" : "%,d rows", count);
    }

    void error(String message) {
        messages.println(("Error: " + message).lines().map(Screen::printable).collect(Collectors.joining("\n")));
    }
}
