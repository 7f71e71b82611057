package dev.aviary.coordinator.sql.bind;

import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.CallContext;
import dev.aviary.shared.function.Functions;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Binds VALUES without Calcite's validator, whose time grows faster than the number of rows. */
final class ValuesResolver implements ExpressionResolver.Inputs {
    private final Query query;
    private final SqlCall values;
    private final ExpressionResolver expressions;

    ValuesResolver(Query query, SqlCall values) {
        this.query = query;
        this.values = values;
        this.expressions = new ExpressionResolver(query, this);
    }

    /** Each column takes the type that its values have in common. */
    Plan.Values resolve() {
        List<List<Expr>> rows = rows(cells(0).size(), "the first row has");
        List<DataType> types = new ArrayList<>();
        for (int i = 0; i < cells(0).size(); i++) {
            int index = i;
            List<Expr> column = rows.stream().map(row -> row.get(index)).toList();
            types.add(query.position(cells(0).get(i)).locating(() -> Functions.commonType(column)));
        }
        return cast(rows, types);
    }

    /** For an INSERT: each value goes straight to its column's type, whatever the other rows hold. */
    Plan.Values resolveAs(List<DataType> types) {
        return cast(rows(types.size(), "the INSERT needs"), types);
    }

    private List<List<Expr>> rows(int width, String standard) {
        List<List<Expr>> rows = new ArrayList<>(values.operandCount());
        for (int i = 0; i < values.operandCount(); i++) {
            if (cells(i).size() != width) {
                String message = "This row has %d %s, but %s %d"
                        .formatted(cells(i).size(), cells(i).size() == 1 ? "value" : "values", standard, width);
                throw query.error(values.operand(i), ErrorCode.INVALID_STATEMENT, message);
            }
            rows.add(cells(i).stream().map(expressions::resolve).toList());
        }
        return rows;
    }

    private Plan.Values cast(List<List<Expr>> rows, List<DataType> types) {
        CallContext context = query.binding().context();
        List<List<Expr>> cast = new ArrayList<>(rows.size());
        for (int i = 0; i < rows.size(); i++) {
            Expr[] row = new Expr[types.size()];
            for (int column = 0; column < row.length; column++) {
                Expr value = rows.get(i).get(column);
                DataType type = types.get(column);
                row[column] = query.settle(
                        query.position(cells(i).get(column)).locating(() -> Functions.cast(value, type, context)));
            }
            cast.add(List.of(row));
        }
        return new Plan.Values(List.copyOf(types), List.copyOf(cast));
    }

    private List<SqlNode> cells(int row) {
        return values.<SqlCall>operand(row).getOperandList();
    }

    /** No column declares a default, so DEFAULT is NULL. */
    @Override
    public @Nullable Expr column(SqlIdentifier name) {
        return name.isSimple() && !name.isComponentQuoted(0) && name.getSimple().equalsIgnoreCase("DEFAULT")
                ? Literals.NULL
                : null;
    }

    @Override
    public Collection<String> names() {
        return List.of("NULL");
    }

    @Override
    public Expr aggregate(SqlCall call, @Nullable SqlNode filter) {
        throw query.error(call, ErrorCode.INVALID_STATEMENT, "An aggregate cannot be used in VALUES");
    }

    @Override
    public boolean mayLiftComparison() {
        return false;
    }
}
