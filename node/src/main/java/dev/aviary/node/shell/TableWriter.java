package dev.aviary.node.shell;

import dev.aviary.shared.type.Field;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/**
 * An aligned table in bounded memory. Rows are held a page at a time and the columns sized to fit it, so a column may
 * grow between the pages of a long result, and never shrinks.
 */
final class TableWriter implements Format.RowWriter {
    static final int PAGE_ROWS = 1000;

    private static final int PAGE_CHARACTERS = 1 << 20;
    /** A longer value sticks out, rather than have every other row padded to match. */
    private static final int MAX_WIDTH = 120;

    private final List<Field> fields;
    private final Writer out;
    private final int[] widths;
    private final List<List<String>> page = new ArrayList<>();
    private long pageCharacters;
    private boolean headed;

    TableWriter(List<Field> fields, Writer out) {
        this.fields = fields;
        this.out = out;
        this.widths = new int[fields.size()];
        hold(fields.stream().<@Nullable String>map(Field::name).toList());
    }

    @Override
    public void write(List<@Nullable String> row) throws IOException {
        hold(row);
        if (page.size() > PAGE_ROWS || pageCharacters > PAGE_CHARACTERS) {
            finish();
        }
    }

    @Override
    public void finish() throws IOException {
        for (List<String> row : page) {
            print(row);
            if (!headed) {
                out.write(Arrays.stream(widths).mapToObj("─"::repeat).collect(Collectors.joining("─┼─", "─", "─\n")));
                headed = true;
            }
        }
        page.clear();
        pageCharacters = 0;
    }

    private void hold(List<@Nullable String> row) {
        List<String> cells = new ArrayList<>(row.size());
        for (int c = 0; c < row.size(); c++) {
            String cell = Screen.printable(Objects.requireNonNullElse(row.get(c), "NULL"));
            widths[c] = Math.clamp(width(cell), widths[c], MAX_WIDTH);
            pageCharacters += cell.length();
            cells.add(cell);
        }
        page.add(cells);
    }

    private void print(List<String> row) throws IOException {
        for (int c = 0; c < widths.length; c++) {
            String cell = row.get(c);
            String padding = " ".repeat(Math.max(0, widths[c] - width(cell)));
            out.write(c == 0 ? " " : " │ ");
            if (fields.get(c).type().numeric()) {
                out.write(padding + cell);
            } else {
                out.write(c == widths.length - 1 ? cell : cell + padding);
            }
        }
        out.write('\n');
    }

    /** In a terminal's cells, of which an East Asian character takes two and an accent none. */
    private static int width(String text) {
        return text.chars().allMatch(c -> c < 128) ? text.length() : new AttributedString(text).columnLength();
    }
}
