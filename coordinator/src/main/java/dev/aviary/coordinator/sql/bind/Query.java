package dev.aviary.coordinator.sql.bind;

import dev.aviary.coordinator.sql.Position;
import dev.aviary.coordinator.sql.parse.Lexemes;
import dev.aviary.coordinator.sql.parse.Parser;
import dev.aviary.coordinator.sql.parse.SqlLimits;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.type.DataType;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** One text that is being bound: the statement's own query, or that of a view which it reads. */
final class Query {
    /** The work allowed, in nodes visited. Aliases, BETWEEN and CASE repeat operands, which nesting could multiply. */
    private static final int FREE_STEPS = 100_000;

    private static final int STEPS_PER_LEXEME = 20;

    private final Binding binding;
    private final Lexemes text;
    private final String database;
    private final @Nullable Holes holes;
    private final @Nullable DataType[] parameters;
    private long stepsLeft;

    /** @param holes null to leave all literals in the plan */
    Query(Binding binding, Lexemes text, String database, @Nullable Holes holes) {
        this.binding = binding;
        this.text = text;
        this.database = database;
        this.holes = holes;
        this.parameters = new DataType[text.count("?")];
        this.stepsLeft = FREE_STEPS + (long) STEPS_PER_LEXEME * text.size();
    }

    Binding binding() {
        return binding;
    }

    Lexemes text() {
        return text;
    }

    /** Where unqualified names are looked up. */
    String database() {
        return database;
    }

    @Nullable
    Holes holes() {
        return holes;
    }

    Position position(SqlNode node) {
        return Parser.position(text.source(), node);
    }

    AviaryException error(SqlNode node, ErrorCode code, String message) {
        return position(node).error(code, message);
    }

    /** @param features with their verb: "Joins are" */
    AviaryException notSupported(SqlNode node, String features) {
        return error(node, ErrorCode.NOT_SUPPORTED, features + " not supported yet");
    }

    /** Accounts for a visit to a node at some depth of the tree. */
    void step(SqlNode node, int depth) {
        if (depth > SqlLimits.TREE_DEPTH) {
            throw SqlLimits.tooDeep(position(node));
        }
        if (--stepsLeft < 0) {
            throw SqlLimits.exceeded(
                    position(node), FREE_STEPS, "repeated terms once its aliases and CASEs are expanded");
        }
    }

    /** Records the types of the parameters in a finished expression. One that nothing has typed is text. */
    Expr settle(Expr expression) {
        if (parameters.length == 0) {
            return expression;
        }
        return expression.rewrite(node -> {
            if (!(node instanceof Expr.Parameter(int index, DataType inferred))) {
                return node;
            }
            DataType type = inferred.equals(DataType.NULL) ? DataType.VARCHAR : inferred;
            if (parameters[index] == null) {
                parameters[index] = type;
            }
            return new Expr.Parameter(index, type);
        });
    }

    List<DataType> parameters() {
        return Arrays.stream(parameters)
                .map(type -> type == null ? DataType.VARCHAR : type)
                .toList();
    }
}
