package dev.aviary.coordinator.sql.bind;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * The columns and aggregates of one SELECT. In a resolved expression each is a column, by its place in this list, and
 * {@link #toNode} puts Calcite's node for it back.
 */
final class Leaves {
    private final Query query;
    private final List<SqlNode> nodes = new ArrayList<>();

    Leaves(Query query) {
        this.query = query;
    }

    Expr add(SqlNode node, DataType type) {
        nodes.add(node);
        return new Expr.ColumnRef(nodes.size() - 1, type);
    }

    boolean hasAggregate(Expr expression) {
        return expression.anyMatch(
                node -> node instanceof Expr.ColumnRef leaf && nodes.get(leaf.index()) instanceof SqlCall);
    }

    SqlNode toNode(Expr expression, SqlParserPos position) {
        Expr settled = query.settle(expression);
        SqlNode node = unlessConstant(settled, position);
        return node != null ? node : call(settled, List.of(), position);
    }

    private @Nullable SqlNode unlessConstant(Expr expression, SqlParserPos position) {
        if (!(expression instanceof Expr.Call call)) {
            return expression instanceof Expr.ColumnRef leaf ? nodes.get(leaf.index()) : null;
        }
        boolean standard = ResolvedOperator.STANDARD.containsKey(call.function());
        boolean constant = !ResolvedOperator.isVolatile(call);
        List<SqlNode> operands = new ArrayList<>();
        List<Expr> arguments = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            SqlNode operand = unlessConstant(argument, position);
            constant &= operand == null;
            if (operand == null && !standard) {
                arguments.add(argument);
            } else {
                arguments.add(new Expr.ColumnRef(operands.size(), argument.type()));
                operands.add(operand != null ? operand : call(argument, List.of(), position));
            }
        }
        return constant ? null : call(new Expr.Call(call.function(), arguments, call.type()), operands, position);
    }

    private SqlNode call(Expr template, List<SqlNode> operands, SqlParserPos position) {
        return new SqlBasicCall(query.binding().operator(template), operands, position);
    }
}
