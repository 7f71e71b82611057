package dev.aviary.shared.function.kernel;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.DoubleColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.WideColumn;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.ValueText;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One call in a compiled expression, as its kernel sees it: the arguments, a result column to fill, and a way to fail.
 *
 * <p>A guard such as CASE does not gather the rows that it lets through. Kernels run over all rows, which keeps their
 * loops tight, and a failure counts only for a row that the frame {@link #needs}. Slow kernels ask first.
 */
public final class Frame implements Node {
    private final Expr.Call call;
    private final Node[] arguments;
    private final Kernel kernel;
    private final Column[] columns;
    private final Column result;

    private Batch batch = new Batch(0, new Column[0]);
    private Mask wanted = new Mask();
    private int evaluated;
    private boolean argumentsHaveNulls;
    private boolean failuresAreNull;

    public Frame(Expr.Call call, Node[] arguments, Kernel kernel) {
        this.call = call;
        this.arguments = arguments;
        this.kernel = kernel;
        this.columns = new Column[arguments.length];
        this.result = Column.of(call.type());
    }

    @Override
    public Column evaluate(Batch batch, Mask wanted) {
        this.batch = batch;
        this.wanted = wanted;
        evaluated = 0;
        argumentsHaveNulls = false;
        return kernel.apply(this);
    }

    public int rows() {
        return batch.rows();
    }

    public int arity() {
        return arguments.length;
    }

    public Mask wanted() {
        return wanted;
    }

    /** The type of the result. */
    public DataType type() {
        return call.type();
    }

    public DataType type(int argument) {
        return call.argument(argument).type();
    }

    /** An argument, evaluated once for each batch, after those before it. */
    public Column column(int argument) {
        for (; evaluated <= argument; evaluated++) {
            columns[evaluated] = arguments[evaluated].evaluate(batch, wanted);
            argumentsHaveNulls |= columns[evaluated].hasNulls();
        }
        return columns[argument];
    }

    /** Evaluates an argument for only some of the wanted rows, as a guard does. */
    public Column guarded(int argument, Mask rows) {
        return arguments[argument].evaluate(batch, rows);
    }

    /** Evaluates a node of the kernel's own for this batch. */
    public Column evaluate(Node node) {
        return node.evaluate(batch, wanted);
    }

    public LongColumn longs(int argument) {
        return (LongColumn) column(argument);
    }

    public double[] doubles(int argument) {
        return ((DoubleColumn) column(argument)).values();
    }

    public WideColumn wide(int argument) {
        return (WideColumn) column(argument);
    }

    /** The result to fill, already NULL wherever an argument is. */
    public LongColumn longResult() {
        return withArgumentNulls(blankLongResult());
    }

    /** The result to fill, for a function with its own rule for NULLs. */
    public LongColumn blankLongResult() {
        LongColumn longs = (LongColumn) result;
        longs.reset(rows());
        return longs;
    }

    public DoubleColumn doubleResult() {
        DoubleColumn doubles = (DoubleColumn) result;
        doubles.reset(rows());
        return withArgumentNulls(doubles);
    }

    public WideColumn wideResult() {
        WideColumn wide = (WideColumn) result;
        wide.reset(rows());
        return withArgumentNulls(wide);
    }

    /** The result with no rows yet, to append to. */
    public Column emptyResult() {
        evaluateArguments();
        result.clear();
        return result;
    }

    /** True if the row is wanted, and is not NULL in any argument evaluated so far. */
    public boolean needs(int row) {
        if (argumentsHaveNulls) {
            for (int i = 0; i < evaluated; i++) {
                if (columns[i].isNull(row)) {
                    return false;
                }
            }
        }
        return wanted.has(row);
    }

    /** True if every argument is known to be the same in all rows. */
    public boolean constantArguments() {
        for (int i = 0; i < arguments.length; i++) {
            if (!(arguments[i] instanceof LiteralNode)
                    && !(column(i) instanceof LongColumn longs && longs.constant())) {
                return false;
            }
        }
        return true;
    }

    /** From now on, a row that fails is NULL. */
    public void tolerateFailures() {
        failuresAreNull = true;
    }

    /** Raises the failure, with the row's values, if the row is needed. The result must already have the row. */
    public void fail(int row, Failure failure) {
        if (failuresAreNull) {
            result.setNull(row);
        } else if (needs(row)) {
            throw failure.toException(describe(row), call.type());
        }
    }

    /** Fails the rows outside the allowed range as overflows, and returns the range of the others. */
    public Range require(LongColumn column, Range allowed) {
        Range range = Range.within(column, allowed);
        if (!allowed.contains(range)) {
            for (int row = 0; row < rows(); row++) {
                if (!allowed.contains(column.get(row))) {
                    fail(row, Failure.OVERFLOW);
                }
            }
        }
        return range.intersect(allowed);
    }

    private void evaluateArguments() {
        if (arguments.length > 0) {
            column(arguments.length - 1);
        }
    }

    private <C extends Column> C withArgumentNulls(C column) {
        evaluateArguments();
        for (Column argument : columns) {
            column.addNulls(argument);
        }
        return column;
    }

    private String describe(int row) {
        if (call.is(Operators.CAST)) {
            return describe(0, row);
        }
        if (!Character.isLetter(call.function().charAt(0))) {
            return describe(0, row) + " " + call.function() + " " + describe(1, row);
        }
        return IntStream.range(0, arguments.length)
                .mapToObj(argument -> describe(argument, row))
                .collect(Collectors.joining(", ", call.function() + "(", ")"));
    }

    private String describe(int argument, int row) {
        DataType type = type(argument);
        Object value = Objects.requireNonNull(Cells.get(column(argument), row, type));
        String text = ValueText.format(value, type, ZoneOffset.UTC);
        return type.numeric() ? text : ValueText.quote(text);
    }
}
