package dev.aviary.shared.function.kernel;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.BytesColumn;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.DictionaryColumn;
import dev.aviary.shared.column.DoubleColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.WideColumn;
import dev.aviary.shared.expr.Expr;
import org.jspecify.annotations.Nullable;

/** A literal as a column. It is filled once, and only resized for a batch of another size. */
public final class LiteralNode implements Node {
    private final Expr.Literal literal;
    private @Nullable Column column;
    private int filledRows;

    public LiteralNode(Expr.Literal literal) {
        this.literal = literal;
    }

    @Override
    public Column evaluate(Batch batch, Mask wanted) {
        int rows = batch.rows();
        if (column == null || rows > filledRows) {
            column = Cells.repeat(literal.value(), literal.type(), rows);
            filledRows = rows;
        } else if (column.size() != rows) {
            resize(column, rows);
        }
        return column;
    }

    /** A reset leaves the values in the array, so only the bounds and the NULLs need restoring. */
    private void resize(Column filled, int rows) {
        switch (filled) {
            case LongColumn longs -> {
                long value = longs.reset(rows)[0];
                longs.bound(value, value);
            }
            case DoubleColumn doubles -> doubles.reset(rows);
            case WideColumn wide -> wide.reset(rows);
            case DictionaryColumn coded -> coded.reset(rows, coded.dictionary());
            case BytesColumn nulls -> {
                nulls.clear();
                for (int row = 0; row < rows; row++) {
                    nulls.appendNull();
                }
            }
        }
        if (literal.value() == null) {
            Bits.setFirst(filled.writableNullBits(), rows);
        }
    }
}
