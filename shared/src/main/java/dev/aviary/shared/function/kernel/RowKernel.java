package dev.aviary.shared.function.kernel;

import dev.aviary.shared.column.BytesColumn;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.DoubleColumn;
import dev.aviary.shared.column.LongColumn;
import java.time.DateTimeException;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes a kernel from a function of one row, which is the short way to write a function. The result is NULL where any
 * argument is, and the function sees only rows that are needed. An {@link ArithmeticException} from it is an overflow,
 * and a {@link DateTimeException} an argument out of range.
 */
public abstract class RowKernel<C extends Column> implements Kernel {
    private @Nullable Row cursor;

    private RowKernel() {}

    /** For any type in the long lane, whose range results must fit. Constant arguments are computed only once. */
    public static Kernel longs(ToLongFunction<Row> function) {
        return new RowKernel<LongColumn>() {
            @Override
            LongColumn start(Frame frame) {
                return frame.longResult();
            }

            @Override
            void compute(Row row, int index, LongColumn result) {
                result.values()[index] = function.applyAsLong(row);
            }

            @Override
            Column computeAll(Frame frame, LongColumn result) {
                if (frame.needs(0) && frame.constantArguments()) {
                    computeRow(frame, 0, result);
                    if (!result.hasNulls()) {
                        Range.fill(result, result.get(0));
                    } else {
                        computeRows(frame, result);
                    }
                } else {
                    computeRows(frame, result);
                }
                return frame.require(result, Range.of(frame.type())).bound(result);
            }
        };
    }

    public static Kernel booleans(Predicate<Row> function) {
        return longs(row -> function.test(row) ? 1 : 0);
    }

    /** For DOUBLE, and for FLOAT, to which the results are rounded. */
    public static Kernel doubles(ToDoubleFunction<Row> function) {
        return new RowKernel<DoubleColumn>() {
            @Override
            DoubleColumn start(Frame frame) {
                return frame.doubleResult();
            }

            @Override
            void compute(Row row, int index, DoubleColumn result) {
                result.values()[index] = function.applyAsDouble(row);
            }

            @Override
            Column computeAll(Frame frame, DoubleColumn result) {
                computeRows(frame, result);
                return Doubles.roundTo(frame.type(), result);
            }
        };
    }

    /** For text, which the function writes into an empty buffer. */
    public static Kernel text(BiConsumer<Row, TextBuffer> function) {
        TextBuffer buffer = new TextBuffer();
        return appending((row, result) -> {
            buffer.clear();
            function.accept(row, buffer);
            Slice text = buffer.slice();
            ((BytesColumn) result).append(text.bytes(), text.start(), text.end());
        });
    }

    /** For any type, held as {@link DataType} describes, at the price of objects. A null result is the given failure. */
    public static Kernel values(Failure failure, Function<Row, @Nullable Object> function) {
        return appending((row, result) -> {
            Object value = function.apply(row);
            Cells.append(result, value);
            if (value == null) {
                row.fail(failure);
            }
        });
    }

    private static Kernel appending(BiConsumer<Row, Column> function) {
        return new RowKernel<Column>() {
            @Override
            Column start(Frame frame) {
                return frame.emptyResult();
            }

            @Override
            void compute(Row row, int index, Column result) {
                function.accept(row, result);
            }

            @Override
            void skip(Column result) {
                result.appendNull();
            }
        };
    }

    @Override
    public final Column apply(Frame frame) {
        return computeAll(frame, start(frame));
    }

    abstract C start(Frame frame);

    abstract void compute(Row row, int index, C result);

    /** Passes over a row that has no result. */
    void skip(C result) {}

    Column computeAll(Frame frame, C result) {
        computeRows(frame, result);
        return result;
    }

    final void computeRows(Frame frame, C result) {
        for (int index = 0, rows = frame.rows(); index < rows; index++) {
            if (frame.needs(index)) {
                computeRow(frame, index, result);
            } else {
                skip(result);
            }
        }
    }

    final void computeRow(Frame frame, int index, C result) {
        if (cursor == null) {
            cursor = new Row(frame);
        }
        try {
            compute(cursor.at(index), index, result);
        } catch (ArithmeticException | DateTimeException e) {
            skip(result);
            frame.fail(index, e instanceof ArithmeticException ? Failure.OVERFLOW : Failure.INVALID_ARGUMENT);
        }
    }
}
