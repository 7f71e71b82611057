package dev.aviary.shared.function.logic;

import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.kernel.Frame;
import dev.aviary.shared.function.kernel.Kernel;
import dev.aviary.shared.function.kernel.Mask;
import dev.aviary.shared.function.kernel.Nulls;
import dev.aviary.shared.function.kernel.Range;
import dev.aviary.shared.type.DataType;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** IN. The result is NULL for a NULL value, and for a value that is not found in a list that has a NULL. */
final class Membership implements Kernel {
    /** From this many literals on, one look-up for each row beats one pass for each literal. */
    private static final int MIN_LOOKUP_ITEMS = 8;

    private final Comparer comparer;
    private final LongColumn matches = new LongColumn();
    private final Mask open = new Mask();
    private final Mask found = new Mask();
    private final LongColumn unknown = new LongColumn();

    private Membership(DataType type) {
        comparer = new Comparer(type);
    }

    static Kernel create(Expr.Call call) {
        DataType type = call.argument(0).type();
        List<Expr> items = call.arguments().subList(1, call.arguments().size());
        if (items.size() < MIN_LOOKUP_ITEMS || !items.stream().allMatch(Expr.Literal.class::isInstance)) {
            return new Membership(type);
        }
        Column values = Column.of(type);
        items.stream()
                .map(item -> ((Expr.Literal) item).value())
                .filter(Objects::nonNull)
                .forEach(value -> Cells.append(values, value));
        Comparer comparer = new Comparer(type);
        Lookup lookup = comparer.hasKeys() ? byKey(values) : bySearch(values, comparer);
        boolean listHasNull = values.size() < items.size();
        return frame -> lookUp(frame, lookup, listHasNull);
    }

    @Override
    public Column apply(Frame frame) {
        Column value = frame.column(0);
        LongColumn result = Range.fill(frame.blankLongResult(), 0);
        long[] out = result.values();
        unknown.reset(frame.rows());
        for (int i = 1; i < frame.arity(); i++) {
            Column item = frame.column(i);
            long[] equal = matches.reset(frame.rows());
            comparer.compare(Comparison.EQUAL, value, item, matches);
            Nulls.fill(item, equal, 0);
            unknown.addNulls(item);
            for (int row = 0, rows = frame.rows(); row < rows; row++) {
                out[row] |= equal[row];
            }
        }
        if (unknown.hasNulls()) {
            open.copyFrom(frame.wanted());
            open.takeWhere(result, true, found);
            open.copyNulls(unknown.nullBits(), result);
        }
        result.addNulls(value);
        return Range.BOOLEAN.bound(result);
    }

    /** Writes 1 for each row that is in the list, and 0 for the others. */
    private interface Lookup {
        void find(Column values, long[] out);
    }

    private static Column lookUp(Frame frame, Lookup lookup, boolean listHasNull) {
        Column value = frame.column(0);
        LongColumn result = frame.blankLongResult();
        lookup.find(value, result.values());
        for (int row = 0; listHasNull && row < frame.rows(); row++) {
            if (result.get(row) == 0) {
                result.setNull(row);
            }
        }
        result.addNulls(value);
        return Range.BOOLEAN.bound(result);
    }

    private static Lookup byKey(Column items) {
        LongSet set = LongSet.of(Comparer.keys(items, new LongColumn()));
        LongColumn scratch = new LongColumn();
        return (values, out) -> set.find(Comparer.keys(values, scratch).values(), out, values.size());
    }

    private static Lookup bySearch(Column items, Comparer comparer) {
        int[] sorted = IntStream.range(0, items.size())
                .boxed()
                .sorted((a, b) -> comparer.order(items, a, items, b))
                .mapToInt(Integer::intValue)
                .toArray();
        return (values, out) -> {
            for (int row = 0; row < values.size(); row++) {
                int low = 0;
                int high = sorted.length;
                int order = 1;
                while (low < high && order != 0) {
                    int middle = (low + high) >>> 1;
                    order = comparer.order(values, row, items, sorted[middle]);
                    low = order > 0 ? middle + 1 : low;
                    high = order > 0 ? high : middle;
                }
                out[row] = order == 0 ? 1 : 0;
            }
        };
    }
}
