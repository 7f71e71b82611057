package dev.aviary.shared.function;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.function.definition.CastRules;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.ValueText;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes expressions much as SQL does, for people to read in EXPLAIN. */
public final class ExprText {
    private static final int MAX_LIST_ITEMS = 20;

    private final IntFunction<String> columnName;

    private ExprText(IntFunction<String> columnName) {
        this.columnName = columnName;
    }

    public static String format(Expr expression, IntFunction<String> columnName) {
        return new ExprText(columnName).text(expression);
    }

    private String text(Expr expression) {
        return switch (expression) {
            case Expr.ColumnRef column -> columnName.apply(column.index());
            case Expr.Parameter parameter -> "$" + (parameter.index() + 1);
            case Expr.Literal literal -> literal(literal);
            case Expr.Call call -> Objects.requireNonNullElseGet(operator(call), () -> function(call));
        };
    }

    /** An operator's operand, in brackets if it is an operator itself. */
    private String operand(Expr expression) {
        String operator = expression instanceof Expr.Call call ? operator(call) : null;
        return operator == null ? text(expression) : "(" + operator + ")";
    }

    private @Nullable String operator(Expr.Call call) {
        String words = call.function().toUpperCase(Locale.ROOT).replace('_', ' ');
        List<Expr> arguments = call.arguments();
        return switch (call.function()) {
            case Operators.NOT -> "NOT " + operand(call.argument(0));
            case "negate" -> "-" + operand(call.argument(0));
            case Operators.IS_NULL, Operators.IS_NOT_NULL -> operand(call.argument(0)) + " " + words;
            case Operators.IN ->
                operand(call.argument(0)) + " IN (" + list(arguments.subList(1, arguments.size())) + ")";
            case Operators.AND, Operators.OR -> infix(words, arguments);
            case "like", "ilike" ->
                infix(words, arguments.subList(0, 2))
                        + (arguments.size() > 2 ? " ESCAPE " + operand(call.argument(2)) : "");
            case "is_distinct_from", "is_not_distinct_from" -> infix(words, arguments);
            default -> Character.isLetter(words.charAt(0)) ? null : infix(words, arguments.subList(0, 2));
        };
    }

    private String function(Expr.Call call) {
        return switch (call.function()) {
            case Operators.CAST, CastRules.TRY_CAST ->
                call.function().toUpperCase(Locale.ROOT) + "(" + text(call.argument(0)) + " AS " + call.type() + ")";
            case Operators.CASE -> {
                StringBuilder branches = new StringBuilder("CASE");
                for (int i = 0; i + 1 < call.arguments().size(); i += 2) {
                    branches.append(" WHEN ").append(text(call.argument(i)));
                    branches.append(" THEN ").append(text(call.argument(i + 1)));
                }
                yield branches + " ELSE " + text(call.arguments().getLast()) + " END";
            }
            default -> call.function() + "(" + list(call.arguments()) + ")";
        };
    }

    private String infix(String operator, List<Expr> operands) {
        return operands.stream().map(this::operand).collect(Collectors.joining(" " + operator + " "));
    }

    private String list(List<Expr> items) {
        String shown = items.stream().limit(MAX_LIST_ITEMS).map(this::text).collect(Collectors.joining(", "));
        return items.size() > MAX_LIST_ITEMS ? shown + ", and " + (items.size() - MAX_LIST_ITEMS) + " more" : shown;
    }

    private static String literal(Expr.Literal literal) {
        if (literal.value() == null) {
            return "NULL";
        }
        DataType type = literal.type();
        String text = ValueText.format(literal.value(), type, ZoneOffset.UTC);
        if (type.numeric() || type.kind() == DataType.Kind.BOOLEAN) {
            return text;
        }
        return (type.kind() == DataType.Kind.VARCHAR ? "" : type.kind() + " ") + "'" + text.replace("'", "''") + "'";
    }
}
