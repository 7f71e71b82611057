package dev.aviary.coordinator.sql.bind;

import dev.aviary.coordinator.sql.BoundQuery;
import dev.aviary.coordinator.sql.Position;
import dev.aviary.coordinator.sql.parse.Lexeme;
import dev.aviary.coordinator.sql.parse.Lexemes;
import dev.aviary.coordinator.sql.parse.Syntax;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.function.CallContext;
import dev.aviary.shared.function.Functions;
import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Makes the holes of a {@link Template} while its query is bound, and notes which literals only they read. */
final class Holes {
    private static final Set<String> COMPARISONS = Stream.concat(
                    Operators.COMPARISONS.stream(), Stream.of("like", "ilike"))
            .collect(Collectors.toUnmodifiableSet());

    private static final Set<SqlKind> SUMS = Set.of(SqlKind.PLUS, SqlKind.MINUS);

    private final Lexemes text;
    private final CallContext context;
    private final List<Template.Hole> holes = new ArrayList<>();
    private final BitSet inHoles = new BitSet();
    private final BitSet inPlan = new BitSet();

    Holes(Lexemes text, CallContext context) {
        this.text = text;
        this.context = context;
    }

    static boolean isComparison(String function) {
        return COMPARISONS.contains(function);
    }

    /** Notes that a literal's value is in the plan itself. */
    void pin(Lexeme literal) {
        inPlan.set(text.indexAt(literal.start()));
    }

    /** The call of a new hole for a comparison, or null if it has no literal or nothing to compare one with. */
    @Nullable
    Expr lift(String function, List<SqlNode> operands, Position position, Function<SqlNode, Expr> resolve) {
        if (operands.stream().noneMatch(Holes::isLiteral) || operands.stream().allMatch(Holes::isLiteral)) {
            return null;
        }
        List<Template.Argument> arguments = new ArrayList<>();
        List<Expr> columns = new ArrayList<>();
        for (SqlNode operand : operands) {
            if (isLiteral(operand)) {
                arguments.add(literal(operand));
                continue;
            }
            Expr value = resolve.apply(operand);
            if (value instanceof Expr.Parameter) {
                // It may take its type from the literals, so they stay in the plan.
                return null;
            }
            boolean bare = value instanceof Expr.Literal;
            Expr standIn = bare ? value : new Expr.ColumnRef(columns.size(), value.type());
            if (!bare) {
                columns.add(value);
            }
            arguments.add(_ -> standIn);
        }
        holes.add(new Template.Hole(function, arguments, text.indexAt(position.offset())));
        return Template.callOf(holes.size() - 1, columns);
    }

    Template template(BoundQuery query) {
        BitSet lifted = (BitSet) inHoles.clone();
        lifted.andNot(inPlan);
        return new Template(query, holes, lifted);
    }

    /** Literals with their signs, casts and sums: {@code -5}, {@code DATE '2024-05-01' + INTERVAL 1 DAY}. */
    private static boolean isLiteral(SqlNode node) {
        if (node instanceof SqlCall call && call.getOperator() instanceof Syntax.Cast cast) {
            return !cast.orNull() && isLiteral(call.operand(0));
        }
        if (node instanceof SqlCall sum && sum.isA(SUMS)) {
            return isLiteral(sum.operand(0)) && isLiteral(sum.operand(1));
        }
        return Syntax.lexeme(node) != null || Literals.negated(node) != null;
    }

    /** What is returned outlives this binding, so it holds neither this object nor any of Calcite's. */
    private Template.Argument literal(SqlNode node) {
        CallContext zone = context;
        if (node instanceof SqlCall call && call.getOperator() instanceof Syntax.Cast cast) {
            Template.Argument value = literal(call.operand(0));
            DataType type = cast.type();
            return lexemes -> Functions.cast(value.apply(lexemes), type, zone);
        }
        if (node instanceof SqlCall sum && sum.isA(SUMS)) {
            Template.Argument left = literal(sum.operand(0));
            Template.Argument right = literal(sum.operand(1));
            String function = sum.getOperator().getName();
            return lexemes -> Functions.call(function, List.of(left.apply(lexemes), right.apply(lexemes)), zone);
        }
        Lexeme negated = Literals.negated(node);
        boolean negative = negated != null;
        Lexeme lexeme = Objects.requireNonNullElse(negated, Syntax.lexeme(node));
        if (!lexeme.written()) {
            return _ -> Literals.of(lexeme, negative);
        }
        int index = text.indexAt(lexeme.start());
        inHoles.set(index);
        return lexemes -> Literals.of(lexemes.get(index), negative);
    }
}
