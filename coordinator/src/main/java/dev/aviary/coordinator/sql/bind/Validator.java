package dev.aviary.coordinator.sql.bind;

import dev.aviary.coordinator.sql.parse.Parser;
import dev.aviary.shared.error.ErrorCode;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlValidatorCatalogReader;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/** Calcite's validator, which sees each SELECT only after {@link SelectResolver} has given everything in it a type. */
final class Validator extends SqlValidatorImpl {
    private static final Config CONFIG = Config.DEFAULT
            .withIdentifierExpansion(true)
            .withCallRewrite(false)
            .withTypeCoercionEnabled(false)
            .withDefaultNullCollation(NullCollation.LAST);

    /** The only operators of Calcite's own whose types it still derives. */
    private static final SqlOperatorTable OPERATORS = SqlOperatorTables.of(
            SqlStdOperatorTable.UNION,
            SqlStdOperatorTable.UNION_ALL,
            SqlStdOperatorTable.DESC,
            SqlStdOperatorTable.NULLS_FIRST,
            SqlStdOperatorTable.NULLS_LAST);

    private static final Pattern UNGROUPED = Pattern.compile("Expression '(?:[^.]*\\.)?(.*)' is not being grouped");

    private final Query query;
    private final IdentityHashMap<SqlSelect, List<String>> names = new IdentityHashMap<>();

    Validator(Query query, SqlValidatorCatalogReader sources) {
        super(OPERATORS, sources, CalciteTypes.FACTORY, CONFIG);
        this.query = query;
    }

    @Override
    public SqlNode validate(SqlNode node) {
        try {
            return super.validate(node);
        } catch (CalciteContextException e) {
            String message =
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
            throw Parser.position(query.text().source(), e.getPosColumn())
                    .error(
                            message.startsWith("Type mismatch") ? ErrorCode.TYPE_MISMATCH : ErrorCode.INVALID_STATEMENT,
                            plainly(message));
        }
    }

    /** The names that a client sees for the columns of a validated query. */
    List<String> columnNames(SqlNode node) {
        return switch (node) {
            case SqlSelect select -> Objects.requireNonNull(names.get(select));
            case SqlWith with -> columnNames(with.body);
            default -> columnNames(((SqlCall) node).operand(0));
        };
    }

    /** Calcite asks once for each column, and would search the whole SELECT list each time. */
    @Override
    public boolean isAggregate(SqlSelect select) {
        return names.containsKey(select) ? select.getGroup() != null : super.isAggregate(select);
    }

    @Override
    protected void validateSelect(SqlSelect select, RelDataType targetRowType) {
        SelectScope scope = (SelectScope) getFromScope(select);
        if (select.getFrom() != null) {
            validateFrom(select.getFrom(), unknownType, scope);
        }
        names.put(select, new SelectResolver(query, select, scope, isAggregate(select)).resolve());
        super.validateSelect(select, targetRowType);
    }

    @Override
    protected void inferUnknownTypes(RelDataType inferredType, SqlValidatorScope scope, SqlNode node) {
        // The function table has typed every NULL and parameter.
    }

    private static String plainly(String message) {
        Matcher ungrouped = UNGROUPED.matcher(message);
        if (ungrouped.matches()) {
            return "Column \"" + ungrouped.group(1) + "\" must be in GROUP BY or inside an aggregate";
        }
        return message.endsWith("is not in the select clause")
                ? "With SELECT DISTINCT, what ORDER BY reads must be in the SELECT list"
                : message;
    }
}
