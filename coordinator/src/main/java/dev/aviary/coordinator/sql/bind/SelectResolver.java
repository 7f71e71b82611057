package dev.aviary.coordinator.sql.bind;

import dev.aviary.coordinator.sql.bind.FromColumns.Column;
import dev.aviary.coordinator.sql.parse.SqlLimits;
import dev.aviary.coordinator.sql.parse.Syntax;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.plan.AggregateCall;
import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the clauses of one SELECT in place, so that no star, alias or ordinal is left for Calcite to interpret. As in
 * DuckDB, a name is a column before it is an alias, except alone in ORDER BY and where the column is not grouped.
 */
final class SelectResolver implements ExpressionResolver.Inputs {
    private enum Clause {
        SELECT("SELECT", true),
        WHERE("WHERE", false),
        GROUP_BY("GROUP BY", false),
        HAVING("HAVING", true),
        ORDER_BY("ORDER BY", true),
        AGGREGATE("another aggregate", false);

        private final String place;
        private final boolean takesAggregates;

        Clause(String place, boolean takesAggregates) {
            this.place = place;
            this.takesAggregates = takesAggregates;
        }
    }

    /** An entry of the SELECT list, as it was written and as it is resolved. */
    private record Item(String name, SqlNode written, Expr value, SqlNode node) {}

    private final Query query;
    private final SqlSelect select;
    private final boolean aggregating;
    private final FromColumns from;
    private final Leaves leaves;
    private final ExpressionResolver expressions;
    private final List<Item> items = new ArrayList<>();
    private final Map<String, Integer> aliases = new HashMap<>();
    private final Set<Column> grouped = new HashSet<>();
    private Clause clause = Clause.SELECT;

    /** An alias's expression sees only the aliases before it, so none is defined by itself. */
    private int visibleItems = Integer.MAX_VALUE;

    /** If so, a comparison in HAVING may have to match a group key, and cannot become a hole. */
    private boolean groupsByComparison;

    SelectResolver(Query query, SqlSelect select, SelectScope scope, boolean aggregating) {
        this.query = query;
        this.select = select;
        this.aggregating = aggregating;
        this.from = new FromColumns(query, scope);
        this.leaves = new Leaves(query);
        this.expressions = new ExpressionResolver(query, this);
    }

    /** Gives the names of the result's columns. */
    List<String> resolve() {
        select.getSelectList().forEach(this::addItems);
        List<String> names = items.stream().map(Item::name).toList();
        List<String> unique = ColumnNames.unique(names);
        List<SqlNode> list = IntStream.range(0, items.size())
                .mapToObj(i -> SqlValidatorUtil.addAlias(items.get(i).node(), unique.get(i)))
                .toList();
        select.setSelectList(new SqlNodeList(list, select.getParserPosition()));

        clause = Clause.WHERE;
        select.setWhere(typed(select.getWhere(), DataType.BOOLEAN));
        select.setOffset(typed(select.getOffset(), DataType.BIGINT));
        select.setFetch(typed(select.getFetch(), DataType.BIGINT));
        if (aggregating) {
            clause = Clause.GROUP_BY;
            select.setGroupBy(each(select.getGroup(), this::groupKeys));
            clause = Clause.HAVING;
            select.setHaving(typed(select.getHaving(), DataType.BOOLEAN));
        }
        if (select.hasOrderBy()) {
            clause = Clause.ORDER_BY;
            select.setOrderBy(each(select.getOrderList(), this::sortKeys));
        }
        return names;
    }

    private void addItems(SqlNode entry) {
        if (entry instanceof SqlIdentifier star && star.isStar()) {
            for (Column column : from.expand(star)) {
                addItem(
                        column.name(),
                        new SqlIdentifier(List.of(column.table(), column.name()), star.getParserPosition()));
            }
        } else if (entry instanceof SqlCall as && as.getKind() == SqlKind.AS) {
            String alias = as.<SqlIdentifier>operand(1).getSimple();
            addItem(alias, as.operand(0));
            aliases.put(Catalog.fold(alias), items.size() - 1);
        } else if (entry instanceof SqlIdentifier name) {
            Column column = from.find(name);
            addItem(column != null ? column.name() : name.names.getLast(), name);
        } else {
            addItem(ColumnNames.ofExpression(query.text().source(), entry), entry);
        }
    }

    private void addItem(String name, SqlNode written) {
        if (items.size() == SqlLimits.COLUMNS) {
            throw SqlLimits.exceeded(query.position(written), SqlLimits.COLUMNS, "columns");
        }
        Expr value = expressions.resolve(written);
        items.add(new Item(name, written, value, leaves.toNode(value, written.getParserPosition())));
    }

    private @Nullable SqlNode typed(@Nullable SqlNode node, DataType type) {
        return node == null ? null : leaves.toNode(expressions.resolveAs(node, type), node.getParserPosition());
    }

    private static SqlNodeList each(@Nullable SqlNodeList written, Function<SqlNode, Stream<SqlNode>> resolve) {
        return new SqlNodeList(
                written == null ? List.of() : written.stream().flatMap(resolve).toList(), SqlParserPos.ZERO);
    }

    private Stream<SqlNode> groupKeys(SqlNode key) {
        if (isAll(key)) {
            return items.stream()
                    .filter(item -> !leaves.hasAggregate(item.value())
                            && !item.value().columns().isEmpty())
                    .map(this::groupBy);
        }
        if (key instanceof SqlNodeList nothing && nothing.isEmpty()) {
            return Stream.of();
        }
        if (key instanceof SqlCall row && row.getKind() == SqlKind.ROW) {
            return row.getOperandList().stream().flatMap(this::groupKeys);
        }
        Item item = key instanceof SqlIdentifier name && from.find(name) != null ? null : item(key);
        return Stream.of(item != null ? groupBy(item) : node(key));
    }

    /** The item is resolved again for the checks and notes of this clause, but the key is the very same node. */
    private SqlNode groupBy(Item item) {
        expand(items.indexOf(item));
        return item.node();
    }

    private Stream<SqlNode> sortKeys(SqlNode key) {
        if (key instanceof SqlCall call
                && call.isA(Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST))) {
            return sortKeys(call.operand(0))
                    .map(inner -> call.getOperator().createCall(call.getParserPosition(), inner));
        }
        if (isAll(key)) {
            return items.stream().map(Item::node);
        }
        Item item = item(key);
        return Stream.of(item != null ? item.node() : node(key));
    }

    private static boolean isAll(SqlNode key) {
        return key instanceof SqlIdentifier name
                && name.isSimple()
                && !name.isComponentQuoted(0)
                && name.getSimple().equalsIgnoreCase("ALL");
    }

    /** The item that a key names by its number or its alias. */
    private @Nullable Item item(SqlNode key) {
        if (key instanceof SqlIdentifier name) {
            Integer index = alias(name);
            return index != null ? items.get(index) : null;
        }
        if (Syntax.lexeme(key) == null && Literals.negated(key) == null) {
            return null;
        }
        if (!(expressions.resolve(key) instanceof Expr.Literal(Long number, DataType _))) {
            return null;
        }
        if (number < 1 || number > items.size()) {
            String message =
                    "%s %d is out of range: the columns are 1 to %d".formatted(clause.place, number, items.size());
            throw query.error(key, ErrorCode.INVALID_STATEMENT, message);
        }
        return items.get(number.intValue() - 1);
    }

    private SqlNode node(SqlNode written) {
        return leaves.toNode(expressions.resolve(written), written.getParserPosition());
    }

    private @Nullable Integer alias(SqlIdentifier name) {
        Integer index = name.isSimple() ? aliases.get(Catalog.fold(name.getSimple())) : null;
        return index != null && index < visibleItems ? index : null;
    }

    private Expr expand(int item) {
        int outer = visibleItems;
        visibleItems = item;
        Expr value = expressions.resolve(items.get(item).written());
        visibleItems = outer;
        return value;
    }

    @Override
    public @Nullable Expr column(SqlIdentifier name) {
        Column column = from.find(name);
        boolean afterGrouping = aggregating && (clause == Clause.HAVING || clause == Clause.ORDER_BY);
        Integer item = alias(name);
        if (item != null && (column == null || (afterGrouping && !grouped.contains(column)))) {
            if (items.get(item).value().anyMatch(ResolvedOperator::isVolatile)) {
                throw query.notSupported(name, "Using the alias of a random value in an expression is");
            }
            return expand(item);
        }
        if (column == null) {
            return null;
        }
        if (column.type().equals(DataType.NESTED)) {
            String message = "Column \"" + column.name()
                    + "\" is nested (a list, struct or map), and cannot be read yet; select the other columns by name";
            throw query.error(name, ErrorCode.NOT_SUPPORTED, message);
        }
        if (clause == Clause.GROUP_BY) {
            grouped.add(column);
        }
        return leaves.add(
                new SqlIdentifier(List.of(column.table(), column.name()), name.getParserPosition()), column.type());
    }

    @Override
    public Collection<String> names() {
        return Stream.concat(from.names().stream(), aliases.keySet().stream()).toList();
    }

    @Override
    public Expr aggregate(SqlCall call, @Nullable SqlNode filter) {
        AggregateOperator operator = (AggregateOperator) call.getOperator();
        if (!clause.takesAggregates) {
            String advice = clause == Clause.WHERE ? "; put the condition in HAVING" : "";
            throw query.error(
                    call,
                    ErrorCode.INVALID_STATEMENT,
                    "The aggregate " + operator.getName() + " cannot be used in " + clause.place + advice);
        }
        Clause outer = clause;
        clause = Clause.AGGREGATE;
        AggregateCall resolved = Aggregates.resolve(query, expressions, call, filter);
        clause = outer;
        SqlParserPos position = call.getParserPosition();
        List<SqlNode> operands =
                resolved.argument() == null ? List.of() : List.of(leaves.toNode(resolved.argument(), position));
        SqlLiteral distinct = resolved.distinct() ? SqlSelectKeyword.DISTINCT.symbol(position) : null;
        return leaves.add(
                new SqlBasicCall(operator, operands, position, distinct),
                query.position(call).locating(resolved::type));
    }

    @Override
    public boolean mayLiftComparison() {
        groupsByComparison |= clause == Clause.GROUP_BY;
        return clause == Clause.WHERE || (clause == Clause.HAVING && !groupsByComparison);
    }
}
