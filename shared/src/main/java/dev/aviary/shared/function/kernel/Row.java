package dev.aviary.shared.function.kernel;

import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.TextColumn;
import dev.aviary.shared.column.WideColumn;
import dev.aviary.shared.type.Interval;
import java.util.Arrays;
import java.util.Objects;

/** The arguments of one row, for kernels that work a row at a time. None of them is NULL. */
public final class Row {
    private final Frame frame;
    private final Slice[] slices;
    private int index;

    Row(Frame frame) {
        this.frame = frame;
        this.slices = new Slice[frame.arity()];
        Arrays.setAll(slices, _ -> new Slice());
    }

    Row at(int row) {
        index = row;
        return this;
    }

    public int arity() {
        return slices.length;
    }

    /** An argument in the long lane. */
    public long integer(int argument) {
        return frame.longs(argument).get(index);
    }

    public double real(int argument) {
        return frame.doubles(argument)[index];
    }

    /** A view of the argument, which moves on with the row. */
    public Slice text(int argument) {
        return slices[argument].point((TextColumn) frame.column(argument), index);
    }

    public Interval interval(int argument) {
        WideColumn wide = frame.wide(argument);
        return Interval.fromWords(wide.high(index), wide.low(index));
    }

    /** An argument of any type, held as {@link DataType} describes. */
    public Object value(int argument) {
        return Objects.requireNonNull(Cells.get(frame.column(argument), index, frame.type(argument)));
    }

    /** Fails the call for this row. The function may then return anything. */
    public void fail(Failure failure) {
        frame.fail(index, failure);
    }
}
