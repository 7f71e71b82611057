package dev.aviary.coordinator.sql.bind;

import dev.aviary.coordinator.sql.Lookup;
import dev.aviary.coordinator.sql.Name;
import dev.aviary.coordinator.sql.NearNames;
import dev.aviary.coordinator.sql.parse.Lexeme;
import dev.aviary.coordinator.sql.parse.Syntax;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.function.CallContext;
import dev.aviary.shared.function.Functions;
import dev.aviary.shared.function.definition.FunctionDefinition;
import dev.aviary.shared.function.definition.Stability;
import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.apache.calcite.sql.fun.SqlSubstringFunction;
import org.jspecify.annotations.Nullable;

/** Turns the syntax of an expression into calls of the function table, which alone decides types and casts. */
final class ExpressionResolver {
    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "//", "%", "negate");

    /** Functions that are called without parentheses, unless a column has their name. */
    private static final Set<String> BARE_CALLS =
            Set.of("current_date", "current_timestamp", "localtimestamp", "current_user", "session_user", "user");

    private static final Set<String> AGGREGATES_NOT_BUILT = Set.of(("any_value approx_count_distinct approx_quantile"
                    + " arg_max arg_min array_agg bool_and bool_or corr count_if first grouping last list median mode"
                    + " quantile quantile_cont stddev stddev_pop stddev_samp string_agg var_pop var_samp variance")
            .split(" "));

    /** What an expression can refer to. Each such thing is a column to the function table. */
    interface Inputs {
        /** Null if nothing has the name. */
        @Nullable
        Expr column(SqlIdentifier name);

        Collection<String> names();

        Expr aggregate(SqlCall call, @Nullable SqlNode filter);

        /** Hears of each comparison, and says whether its literals may leave the plan for a hole. */
        boolean mayLiftComparison();
    }

    private final Query query;
    private final CallContext context;
    private final Inputs inputs;
    private final @Nullable Holes holes;
    private int depth;

    ExpressionResolver(Query query, Inputs inputs) {
        this.query = query;
        this.context = query.binding().context();
        this.inputs = inputs;
        this.holes = query.holes();
    }

    Expr resolve(SqlNode node) {
        query.step(node, ++depth);
        Expr resolved = switch (node) {
            case SqlLiteral literal -> Literals.of(literal);
            case SqlDynamicParam parameter -> new Expr.Parameter(parameter.getIndex(), DataType.NULL);
            case SqlIdentifier name -> name(name);
            case SqlCase choice -> choice(choice);
            case SqlCall call -> call(call);
            default -> throw query.notSupported(node, "A list in this place is");
        };
        depth--;
        return resolved;
    }

    Expr resolveAs(SqlNode node, DataType type) {
        Expr value = resolve(node);
        return query.position(node).locating(() -> Functions.cast(value, type, context));
    }

    private Expr name(SqlIdentifier name) {
        if (name.isStar()) {
            throw query.error(name, ErrorCode.SYNTAX_ERROR, "\"*\" stands only alone in a SELECT list, or in count(*)");
        }
        Expr column = inputs.column(name);
        if (column != null) {
            return column;
        }
        String last = name.names.getLast();
        if (name.isSimple() && !name.isComponentQuoted(0) && BARE_CALLS.contains(Catalog.fold(last))) {
            return function(last, name, List.of());
        }
        String hint = NearNames.hint(last, inputs.names());
        if (hint.isEmpty() && name.isSimple() && name.isComponentQuoted(0)) {
            hint = ". If it is meant as text, put it in single quotes";
        }
        throw query.error(
                name, ErrorCode.NOT_FOUND, "Column \"" + String.join(".", name.names) + "\" does not exist" + hint);
    }

    private Expr call(SqlCall call) {
        List<SqlNode> operands = call.getOperandList();
        return switch (call.getOperator()) {
            case Syntax.Literal literal -> literal(literal.lexeme(), false);
            case Syntax.Cast cast
            when cast.orNull() -> Functions.tryCast(resolve(call.operand(0)), cast.type(), context);
            case Syntax.Cast cast -> resolveAs(call.operand(0), cast.type());
            case AggregateOperator _ -> inputs.aggregate(call, null);
            case SqlUnresolvedFunction function
            when call.getFunctionQuantifier() == null -> function(function.getName(), call, operands);
            case SqlUnresolvedFunction function -> throw notAnAggregate(function.getName(), call, "DISTINCT");
            case SqlBetweenOperator between -> negatedIf(between.isNegated(), call, between(between, call));
            case SqlLikeOperator like
            when like.getKind() == SqlKind.LIKE ->
                negatedIf(like.isNegated(), call, apply(like.isCaseSensitive() ? "like" : "ilike", call, operands));
            case SqlSubstringFunction _ -> function("substring", call, operands);

            case SqlOperator other
            when Syntax.BINARY_FUNCTIONS.contains(other) -> function(other.getName(), call, operands);
            default -> operator(call, operands);
        };
    }

    private Expr operator(SqlCall call, List<SqlNode> operands) {
        return switch (call.getKind()) {
            case AND,
                    OR,
                    NOT,
                    EQUALS,
                    NOT_EQUALS,
                    LESS_THAN,
                    LESS_THAN_OR_EQUAL,
                    GREATER_THAN,
                    GREATER_THAN_OR_EQUAL,
                    PLUS,
                    MINUS,
                    TIMES,
                    DIVIDE,
                    MOD -> apply(Catalog.fold(call.getOperator().getName()), call, operands);
            case IS_NULL,
                    IS_NOT_NULL,
                    IS_TRUE,
                    IS_NOT_TRUE,
                    IS_FALSE,
                    IS_NOT_FALSE,
                    IS_DISTINCT_FROM,
                    IS_NOT_DISTINCT_FROM -> apply(call.getKind().lowerName, call, operands);
            case PLUS_PREFIX -> resolve(call.operand(0));
            case MINUS_PREFIX -> {
                Lexeme number = Literals.negated(call);
                yield number != null ? literal(number, true) : apply("negate", call, operands);
            }
            case IN, NOT_IN -> {
                List<SqlNode> all = new ArrayList<>(List.of(operands.getFirst()));
                if (!(operands.getLast() instanceof SqlNodeList list)) {
                    throw query.error(
                            call, ErrorCode.SYNTAX_ERROR, "To use the result of IN here, put it in parentheses");
                }
                all.addAll(list);
                yield negatedIf(call.getKind() == SqlKind.NOT_IN, call, apply(Operators.IN, call, all));
            }
            case EXTRACT -> {
                String unit = Objects.requireNonNull(call.<SqlIntervalQualifier>operand(0).timeFrameName);
                yield combine(
                        "date_part",
                        call,
                        List.of(new Expr.Literal(Catalog.fold(unit), DataType.VARCHAR), resolve(call.operand(1))));
            }
            case POSITION -> function("position", call, operands.reversed());

            case FILTER -> {
                SqlCall filtered = call.operand(0);
                if (!(filtered.getOperator() instanceof AggregateOperator)) {
                    throw notAnAggregate(filtered.getOperator().getName(), filtered, "FILTER");
                }
                yield inputs.aggregate(filtered, call.operand(1));
            }
            case ROW -> throw query.notSupported(call, "Row values are");
            default -> throw query.notSupported(call, call.getOperator().getName() + " is");
        };
    }

    private Expr literal(Lexeme lexeme, boolean negative) {
        if (holes != null) {
            holes.pin(lexeme);
        }
        return Literals.of(lexeme, negative);
    }

    private Expr choice(SqlCase choice) {
        List<SqlNode> operands = new ArrayList<>();
        for (int i = 0; i < choice.getWhenOperands().size(); i++) {
            operands.add(choice.getWhenOperands().get(i));
            operands.add(choice.getThenOperands().get(i));
        }
        operands.add(Objects.requireNonNull(choice.getElseOperand()));
        return apply(Operators.CASE, choice, operands);
    }

    private Expr between(SqlBetweenOperator operator, SqlCall call) {
        if (operator.flag == SqlBetweenOperator.Flag.SYMMETRIC) {
            throw query.notSupported(call, "BETWEEN SYMMETRIC is");
        }
        Expr low = apply(Operators.GREATER_OR_EQUAL, call, List.of(call.operand(0), call.operand(1)));
        Expr high = apply(Operators.LESS_OR_EQUAL, call, List.of(call.operand(0), call.operand(2)));
        if (low.anyMatch(ResolvedOperator::isVolatile) && high.anyMatch(ResolvedOperator::isVolatile)) {
            // Each bound would be compared with another draw.
            throw query.notSupported(call, "BETWEEN on a random value is");
        }
        return combine(Operators.AND, call, List.of(low, high));
    }

    private Expr negatedIf(boolean negated, SqlNode node, Expr condition) {
        return negated ? combine(Operators.NOT, node, List.of(condition)) : condition;
    }

    private Expr function(String name, SqlNode node, List<SqlNode> operands) {
        FunctionDefinition function = definition(name, node);
        if (function.stability() != Stability.IMMUTABLE && query.binding().analytical()) {
            String message = "An analytical view cannot use " + name + "(), which is not deterministic";
            throw query.error(node, ErrorCode.INVALID_STATEMENT, message);
        }
        return apply(function.name(), node, operands);
    }

    private FunctionDefinition definition(String name, SqlNode node) {
        FunctionDefinition function = Functions.find(name);
        if (function != null) {
            return function;
        }
        if (AGGREGATES_NOT_BUILT.contains(Catalog.fold(name))) {
            throw query.notSupported(node, "The aggregate " + name + " is");
        }
        Set<String> known = new TreeSet<>(Functions.names());
        known.addAll(AggregateOperator.BY_NAME.keySet());
        known.removeAll(
                Set.of(Operators.AND, Operators.OR, Operators.NOT, Operators.IN, Operators.CASE, Operators.CAST));
        throw Lookup.notFound("Function", new Name(name, query.position(node)), known);
    }

    private AviaryException notAnAggregate(String name, SqlNode node, String clause) {
        String message =
                clause + " applies to aggregates, and " + definition(name, node).name() + " is not one";
        return query.error(node, ErrorCode.INVALID_STATEMENT, message);
    }

    private Expr apply(String function, SqlNode node, List<SqlNode> operands) {
        if (Holes.isComparison(function) && inputs.mayLiftComparison() && holes != null) {
            Expr hole = holes.lift(function, operands, query.position(node), this::resolve);
            if (hole != null) {
                return hole;
            }
        }
        List<Expr> arguments = new ArrayList<>(operands.size());
        for (SqlNode operand : operands) {
            arguments.add(resolve(operand));
        }
        return combine(function, node, arguments);
    }

    /** Arithmetic on parameters alone has nothing to take a type from, and is done in BIGINT. */
    Expr combine(String function, SqlNode node, List<Expr> arguments) {
        boolean untyped = ARITHMETIC.contains(function)
                && arguments.stream()
                        .allMatch(argument -> argument instanceof Expr.Parameter
                                && argument.type().equals(DataType.NULL));
        List<Expr> typed = untyped
                ? arguments.stream()
                        .map(argument -> Functions.cast(argument, DataType.BIGINT, context))
                        .toList()
                : arguments;
        return query.position(node).locating(() -> Functions.call(function, typed, context));
    }
}
