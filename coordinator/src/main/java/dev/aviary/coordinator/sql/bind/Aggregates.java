package dev.aviary.coordinator.sql.bind;

import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.plan.AggregateCall;
import dev.aviary.shared.plan.AggregateFunction;
import dev.aviary.shared.type.DataType;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.jspecify.annotations.Nullable;

/** Resolves the argument of an aggregate. */
final class Aggregates {
    private static final Expr ONE = new Expr.Literal(1L, DataType.INTEGER);

    private Aggregates() {}

    /** Every aggregate skips NULLs, so a FILTER becomes a CASE around the argument. */
    static AggregateCall resolve(Query query, ExpressionResolver expressions, SqlCall call, @Nullable SqlNode filter) {
        AggregateFunction function = ((AggregateOperator) call.getOperator()).function();
        SqlLiteral quantifier = call.getFunctionQuantifier();
        boolean distinct = quantifier != null && quantifier.getValue() == SqlSelectKeyword.DISTINCT;
        boolean count = function == AggregateFunction.COUNT && !distinct;
        List<SqlNode> operands = call.getOperandList();
        boolean star = operands.isEmpty()
                || (operands.getFirst() instanceof SqlIdentifier name && name.isStar() && name.names.size() == 1);
        if (operands.size() > 1 || (star && !count)) {
            throw query.error(
                    call, ErrorCode.INVALID_STATEMENT, call.getOperator().getName() + " takes one expression");
        }
        Expr argument = star ? ONE : expressions.resolve(operands.getFirst());
        if (argument instanceof Expr.Parameter(int index, DataType type) && type.equals(DataType.NULL)) {
            argument = new Expr.Parameter(index, DataType.BIGINT);
        }
        if (filter != null) {
            argument = expressions.combine(
                    Operators.CASE, filter, List.of(expressions.resolve(filter), argument, Literals.NULL));
        }
        boolean everyRow = count && argument instanceof Expr.Literal literal && literal.value() != null;
        return new AggregateCall(function, everyRow ? null : argument, distinct);
    }
}
