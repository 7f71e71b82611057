package dev.aviary.worker.scan;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.Chunk;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.Evaluator;
import dev.aviary.worker.filter.Selection;
import dev.aviary.worker.run.Run;
import java.util.Arrays;
import java.util.List;

/** Applies a condition the general way: unpack the selected rows, evaluate, and drop those that fail. For one thread. */
final class RowCondition {
    private final List<Expr.ColumnRef> columns;
    private final ColumnReader[] readers;
    private final Evaluator evaluator;
    private final Window window = new Window();

    RowCondition(Expr condition) {
        columns = List.copyOf(condition.references());
        readers =
                columns.stream().map(column -> new ColumnReader(column.type())).toArray(ColumnReader[]::new);
        evaluator = Evaluator.compile(condition.over(columns));
    }

    void apply(RowGroup rowGroup, Selection selection, Run run) {
        List<Chunk> chunks = columns.stream().map(rowGroup::chunk).toList();
        window.rewind();
        while (window.advance(selection)) {
            run.checkpoint();
            Column[] values = new Column[readers.length];
            Arrays.setAll(values, c -> readers[c].read(chunks.get(c), window));
            LongColumn truth = (LongColumn) evaluator.evaluate(new Batch(window.count, values));
            dropFalse(truth, selection);
        }
    }

    private void dropFalse(LongColumn truth, Selection selection) {
        if (window.form == Window.Form.LIST) {
            int[] rows = window.positions();
            for (int i = 0; i < window.count; i++) {
                selection.keepInWord(rows[i] >>> 6, ~((bitsOf(truth, i, 1) ^ 1) << rows[i]));
            }
            return;
        }
        for (int w = window.start >>> 6, at = 0; at < window.count; w++) {
            int selected = Long.bitCount(window.mask[w]);
            selection.keepInWord(w, Long.expand(bitsOf(truth, at, selected), window.mask[w]));
            at += selected;
        }
    }

    /** A bit for each of up to 64 rows, set where it is true. */
    private static long bitsOf(LongColumn truth, int from, int count) {
        long[] values = truth.values();
        long bits = 0;
        for (int i = from + count - 1; i >= from; i--) {
            bits = bits << 1 | (values[i] & 1);
        }
        return truth.hasNulls() && count > 0 ? bits & ~Bits.slice(truth.nullBits(), from, count) : bits;
    }
}
