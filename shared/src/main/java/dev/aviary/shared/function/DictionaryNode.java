package dev.aviary.shared.function;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.BytesColumn;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.Dictionary;
import dev.aviary.shared.column.DictionaryColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.TextColumn;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.function.definition.Stability;
import dev.aviary.shared.function.kernel.Mask;
import dev.aviary.shared.function.kernel.Node;
import dev.aviary.shared.function.kernel.Nulls;
import dev.aviary.shared.function.kernel.Range;
import dev.aviary.shared.function.kernel.TextInterner;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Lane;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs a function of one text column on that column's dictionary. An entry is computed when a wanted row first uses it,
 * and then remembered for as long as batches come with the same dictionary.
 *
 * <pre>
 * row --codes--> entry --slotOfCode--> slot --results--> value
 * </pre>
 *
 * Text results are remembered as codes in a dictionary of this node's own, which outlives the input's.
 */
final class DictionaryNode implements Node {
    /** When the text results outgrow this, the node starts again with a new dictionary. */
    static final int MAX_RESULT_BYTES = 32 << 20;

    private static final int UNKNOWN = -1;

    private final int input;
    private final Node function;
    private final int maxResultBytes;
    private final boolean textual;
    private final Column results;
    private final Column gathered;
    private final DictionaryColumn coded = new DictionaryColumn();
    private final BytesColumn newEntries = new BytesColumn();
    private final Mask everyEntry = new Mask();
    private final Column[] argument = new Column[1];

    private @Nullable Dictionary dictionary;
    private TextInterner texts = new TextInterner();

    /** One more than each code's slot, so that a new array knows nothing. */
    private int[] slotOfCode = {};

    /** Lets the node forget in time that follows what it learned, not the dictionary's size. */
    private int[] codeOfSlot = {};

    private int slotOfNull = UNKNOWN;
    private int[] slots = {};
    private @Nullable Range bounds;

    /** The function reads the text as column 0. */
    DictionaryNode(int input, Node function, DataType type, int maxResultBytes) {
        this.input = input;
        this.function = function;
        this.maxResultBytes = maxResultBytes;
        this.textual = type.lane() == Lane.BYTES;
        this.results = textual ? new LongColumn() : Column.of(type);
        this.gathered = results.emptyLike();
    }

    /** The text column, if the expression is an immutable function of it alone, and worth a look-up. */
    static Expr.@Nullable ColumnRef soleTextInput(Expr expression) {
        if (!(expression instanceof Expr.Call call) || call.is(Operators.IS_NULL) || call.is(Operators.IS_NOT_NULL)) {
            return null;
        }
        Set<Expr.ColumnRef> columns = new HashSet<>();
        boolean unsuited = call.anyMatch(node -> switch (node) {
            case Expr.ColumnRef column ->
                column.type().lane() != Lane.BYTES || (columns.add(column) && columns.size() > 1);
            case Expr.Call inner -> Functions.get(inner.function()).stability() != Stability.IMMUTABLE;
            case Expr.Literal _, Expr.Parameter _ -> false;
        });
        return unsuited || columns.isEmpty() ? null : columns.iterator().next();
    }

    @Override
    public Column evaluate(Batch batch, Mask wanted) {
        if (!(batch.column(input) instanceof DictionaryColumn column)) {
            return applyFunction(batch.column(input), wanted);
        }
        follow(column);
        if (!findSlots(column)) {
            learn(column, wanted);
        }
        return gather(column.size());
    }

    private Column applyFunction(Column text, Mask wanted) {
        argument[0] = text;
        return function.evaluate(new Batch(text.size(), argument), wanted);
    }

    private void follow(DictionaryColumn column) {
        if (texts.retainedBytes() > maxResultBytes) {
            texts = new TextInterner();
            forget();
        }
        if (!column.dictionary().equals(dictionary)) {
            dictionary = column.dictionary();
            forget();
        }
        slotOfCode = atLeast(slotOfCode, column.entries().size());
        slots = atLeast(slots, column.size());
    }

    private void forget() {
        for (int slot = 0; slot < results.size() + newEntries.size(); slot++) {
            slotOfCode[codeOfSlot[slot]] = 0;
        }
        slotOfNull = UNKNOWN;
        bounds = null;
        results.clear();
        newEntries.clear();
    }

    /** Looks up each row's slot, and returns whether all are known. */
    private boolean findSlots(DictionaryColumn column) {
        int rows = column.size();
        int[] codes = column.codes();
        int[] known = slotOfCode;
        int[] found = slots;
        for (int row = 0; row < rows; row++) {
            found[row] = known[codes[row]] - 1;
        }
        if (column.hasNulls()) {
            long[] nulls = column.nullBits();
            for (int word = 0; word < Bits.words(rows); word++) {
                for (long rest = nulls[word]; rest != 0; rest &= rest - 1) {
                    found[word << 6 | Long.numberOfTrailingZeros(rest)] = slotOfNull;
                }
            }
        }
        int signs = 0;
        for (int row = 0; row < rows; row++) {
            signs |= found[row];
        }
        return signs >= 0;
    }

    private void learn(DictionaryColumn column, Mask wanted) {
        codeOfSlot = atLeast(codeOfSlot, results.size() + column.size());
        for (int row = 0; row < column.size(); row++) {
            if (slots[row] == UNKNOWN) {
                // A row that is not wanted may show any result.
                slots[row] = wanted.has(row) ? claimSlot(column, row) : 0;
            }
        }
        if (newEntries.size() > 0) {
            everyEntry.selectAll(newEntries.size());
            try {
                remember(applyFunction(newEntries, everyEntry));
            } catch (AviaryException failure) {
                forget();
                throw failure;
            }
            newEntries.clear();
        }
    }

    private int claimSlot(DictionaryColumn column, int row) {
        int code = column.codes()[row];
        int slot = column.isNull(row) ? slotOfNull : slotOfCode[code] - 1;
        if (slot == UNKNOWN) {
            slot = results.size() + newEntries.size();
            codeOfSlot[slot] = code;
            if (column.isNull(row)) {
                slotOfNull = slot;
                newEntries.appendNull();
            } else {
                slotOfCode[code] = slot + 1;
                newEntries.append(column.bytes(), column.start(row), column.end(row));
            }
        }
        return slot;
    }

    private void remember(Column computed) {
        if (computed instanceof TextColumn text) {
            texts.addAll(text, (LongColumn) results);
            return;
        }
        results.appendRange(computed, 0, computed.size());
        if (computed instanceof LongColumn longs && !Nulls.everywhere(longs)) {
            bounds = bounds == null ? Range.measure(longs) : bounds.union(Range.measure(longs));
        }
    }

    private Column gather(int rows) {
        gathered.clear();
        gathered.append(results, slots, rows);
        if (textual) {
            return texts.decode((LongColumn) gathered, coded);
        }
        return bounds == null ? gathered : bounds.bound((LongColumn) gathered);
    }

    private static int[] atLeast(int[] array, int length) {
        return array.length >= length ? array : Arrays.copyOf(array, Math.max(length, array.length + array.length / 2));
    }
}
