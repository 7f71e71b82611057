package dev.aviary.coordinator.sql.bind;

import dev.aviary.coordinator.sql.RelationName;
import dev.aviary.coordinator.sql.parse.Syntax;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/**
 * Readies a syntax tree for the validator. It puts a {@link Source} in place of each table, view and VALUES, tells
 * aggregates from functions, flattens long chains, and refuses what is too deep or not built yet.
 */
final class Preparation {
    private final Query query;

    /** The names that WITH has defined around the current node, innermost first. */
    private final Deque<SqlIdentifier> withNames = new ArrayDeque<>();

    Preparation(Query query) {
        this.query = query;
    }

    SqlNode query(SqlNode node, int depth) {
        query.step(node, depth);
        return switch (node) {
            case SqlSelect select -> select(select, depth);
            case SqlWith with -> with(with, depth);
            case SqlOrderBy order -> ordered(query(order.query, depth + 1), order, depth);
            case SqlCall union
            when union.getKind() == SqlKind.UNION -> balanced(union.getOperator(), chain(union), depth);
            case SqlCall values
            when values.getKind() == SqlKind.VALUES ->
                selectAll(query.binding()
                        .register(Source.values(values(values, depth).resolve()), values.getParserPosition()));
            case SqlCall other ->
                throw query.notSupported(other, other.getOperator().getName() + " is");
            default -> throw query.error(node, ErrorCode.SYNTAX_ERROR, "Expected a query");
        };
    }

    ValuesResolver values(SqlCall values, int depth) {
        values.getOperandList().forEach(row -> expression(row, depth + 1));
        return new ValuesResolver(query, values);
    }

    private SqlNode select(SqlSelect select, int depth) {
        if (!select.getWindowList().isEmpty() || select.getQualify() != null) {
            throw windows(Objects.requireNonNullElse(select.getQualify(), select.getWindowList()));
        }
        SqlNode from = select.getFrom();
        boolean none =
                from == null || (from instanceof SqlIdentifier name && name.names.equals(List.of(Syntax.NO_TABLE)));
        select.setFrom(from == null || none ? null : from(from, depth + 1));
        expression(select.getSelectList(), depth);
        if (select.getWhere() != null) {
            select.setWhere(expression(select.getWhere(), depth));
        }
        if (select.getGroup() != null) {
            expression(select.getGroup(), depth);
        }
        if (select.getHaving() != null) {
            select.setHaving(expression(select.getHaving(), depth));
        }
        return select;
    }

    private SqlNode with(SqlWith with, int depth) {
        for (SqlNode node : with.withList) {
            SqlWithItem item = (SqlWithItem) node;
            if (item.recursive.booleanValue()) {
                throw query.notSupported(with, "WITH RECURSIVE is");
            }
            item.query = query(item.query, depth + 1);
            withNames.push(item.name);
        }
        with.body = query(with.body, depth + 1);
        with.withList.forEach(_ -> withNames.pop());
        return with;
    }

    /** A chain of one kind of UNION means the same in any grouping, and Calcite recurses through it. */
    private SqlNode balanced(SqlOperator union, List<SqlNode> branches, int depth) {
        if (branches.size() == 1) {
            return query(branches.getFirst(), depth + 1);
        }
        int middle = branches.size() / 2;
        return union.createCall(
                branches.get(middle).getParserPosition(),
                balanced(union, branches.subList(0, middle), depth + 1),
                balanced(union, branches.subList(middle, branches.size()), depth + 1));
    }

    /** Makes ORDER BY and LIMIT clauses of the SELECT that they follow, or else of a new one around the query. */
    private SqlNode ordered(SqlNode input, SqlOrderBy order, int depth) {
        if (input instanceof SqlWith with) {
            with.body = ordered(with.body, order, depth);
            return with;
        }
        SqlSelect select = input instanceof SqlSelect plain && plain.getOrderList() == null ? plain : selectAll(input);
        select.setOrderBy((SqlNodeList) expression(order.orderList, depth));
        select.setOffset(order.offset);
        select.setFetch(order.fetch);
        return select;
    }

    private static SqlSelect selectAll(SqlNode source) {
        SqlParserPos position = source.getParserPosition();
        SqlNodeList all = SqlNodeList.of(SqlIdentifier.star(position));
        return new SqlSelect(position, null, all, source, null, null, null, null, null, null, null, null, null);
    }

    private SqlNode from(SqlNode node, int depth) {
        if (node instanceof SqlCall as && as.getKind() == SqlKind.AS) {
            as.setOperand(0, unaliased(as.operand(0), depth));
            return as;
        }
        SqlNode input = unaliased(node, depth);
        return node instanceof SqlIdentifier name ? SqlValidatorUtil.addAlias(input, name.names.getLast()) : input;
    }

    private SqlNode unaliased(SqlNode node, int depth) {
        return switch (node.getKind()) {
            case IDENTIFIER -> relation((SqlIdentifier) node, depth);
            case AS -> from(node, depth + 1);
            case JOIN -> throw query.notSupported(node, "Joins are");
            case COLLECTION_TABLE -> throw query.notSupported(node, "Table functions are");
            default -> query(node, depth);
        };
    }

    private SqlNode relation(SqlIdentifier name, int depth) {
        for (SqlIdentifier defined : withNames) {
            if (name.isSimple() && defined.getSimple().equalsIgnoreCase(name.getSimple())) {
                return new SqlIdentifier(defined.getSimple(), name.getParserPosition());
            }
        }
        RelationName written = RelationName.of(name.names, query.position(name));
        return query.binding()
                .register(query.binding().source(written, query.database(), depth), name.getParserPosition());
    }

    private SqlNode expression(SqlNode node, int depth) {
        query.step(node, depth);
        if (node instanceof SqlNodeList list) {
            list.replaceAll(item -> expression(item, depth));
            return list;
        }
        if (!(node instanceof SqlCall call)) {
            return node;
        }
        if (call.isA(SqlKind.QUERY)) {
            throw query.notSupported(call, "Subqueries in expressions are");
        }
        switch (call.getKind()) {
            case OVER -> throw windows(call);
            case GROUPING_SETS, ROLLUP, CUBE -> throw query.notSupported(call, "Grouping sets, ROLLUP and CUBE are");
            case AND, OR -> call = new SqlBasicCall(call.getOperator(), chain(call), call.getParserPosition());
            default -> {}
        }
        List<SqlNode> operands = call.getOperandList();
        for (int i = 0; i < operands.size(); i++) {
            SqlNode operand = operands.get(i);
            if (operand != null) {
                SqlNode prepared = expression(operand, depth + 1);
                if (prepared != operand) {
                    call.setOperand(i, prepared);
                }
            }
        }
        SqlOperator aggregate =
                AggregateOperator.BY_NAME.get(Catalog.fold(call.getOperator().getName()));
        if (aggregate != null) {
            ((SqlBasicCall) call).setOperator(aggregate);
        }
        return call;
    }

    /** The operands of {@code a OR b OR c}, which is parsed as a tree as deep as it is long. */
    private static List<SqlNode> chain(SqlCall call) {
        List<SqlNode> terms = new ArrayList<>();
        Deque<SqlNode> pending = new ArrayDeque<>(List.of(call));
        while (!pending.isEmpty()) {
            SqlNode node = pending.pop();
            if (node instanceof SqlCall link && link.getOperator().equals(call.getOperator())) {
                link.getOperandList().reversed().forEach(pending::push);
            } else {
                terms.add(node);
            }
        }
        return terms;
    }

    private AviaryException windows(SqlNode node) {
        return query.binding().analytical()
                ? query.error(node, ErrorCode.INVALID_STATEMENT, "An analytical view cannot use window functions")
                : query.notSupported(node, "Window functions are");
    }
}
