package dev.aviary.shared.function;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.type.DataType;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Short ways to write expressions and batches in tests. */
final class Exprs {
    static final CallContext UTC = new CallContext(ZoneOffset.UTC);

    private Exprs() {}

    /** An argument is an expression, or a Java value that stands for a literal. */
    static Expr call(String name, Object... arguments) {
        return Functions.call(name, Stream.of(arguments).map(Exprs::expr).toList(), UTC);
    }

    static Expr expr(Object value) {
        return switch (value) {
            case null -> new Expr.Literal(null, DataType.NULL);
            case Expr expression -> expression;
            case Boolean truth -> new Expr.Literal(truth, DataType.BOOLEAN);
            case Integer number -> new Expr.Literal(number.longValue(), DataType.INTEGER);
            case Long number -> new Expr.Literal(number, DataType.BIGINT);
            case Double number -> new Expr.Literal(number, DataType.DOUBLE);
            default -> new Expr.Literal(value, DataType.VARCHAR);
        };
    }

    static Expr cast(Object value, DataType type) {
        return Functions.cast(expr(value), type, UTC);
    }

    static Expr column(int index, DataType type) {
        return new Expr.ColumnRef(index, type);
    }

    static String text(Expr expression) {
        return ExprText.format(expression, index -> "c" + index);
    }

    /** A batch of one column. */
    static Batch batch(DataType type, Object... values) {
        return Batch.of(
                List.of(type), Stream.of(values).map(Collections::singletonList).toList());
    }

    static List<Object> cells(Column column, DataType type) {
        return IntStream.range(0, column.size())
                .mapToObj(row -> Cells.get(column, row, type))
                .toList();
    }

    static List<Object> evaluate(Expr expression, Batch batch) {
        return cells(Evaluator.compile(expression).evaluate(batch), expression.type());
    }
}
