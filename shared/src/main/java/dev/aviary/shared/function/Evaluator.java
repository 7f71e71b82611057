package dev.aviary.shared.function;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.kernel.Frame;
import dev.aviary.shared.function.kernel.LiteralNode;
import dev.aviary.shared.function.kernel.Mask;
import dev.aviary.shared.function.kernel.Node;
import java.util.function.Function;

/**
 * Computes an expression for batches, on one thread. It owns its output and fills it again for each batch.
 *
 * <p>No error is raised for a row that is NULL, for one that an earlier part of a CASE, COALESCE, AND or OR has already
 * decided, or for a dictionary entry that no such row uses.
 */
public final class Evaluator {
    private final Expr expression;
    private final Node root;
    private final Mask everyRow = new Mask();

    Evaluator(Expr expression, int dictionaryBytes) {
        this.expression = expression;
        this.root = compile(expression, dictionaryBytes);
    }

    /** Takes an expression without parameters and STABLE calls: see {@link Constants#fold(Expr, RunContext)}. */
    public static Evaluator compile(Expr expression) {
        return new Evaluator(expression, DictionaryNode.MAX_RESULT_BYTES);
    }

    /** The result is valid until the next call, and for as long as the batch is, since it may be one of its columns. */
    public Column evaluate(Batch batch) {
        if (batch.rows() == 0 && !(expression instanceof Expr.ColumnRef)) {
            return Column.of(expression.type());
        }
        everyRow.selectAll(batch.rows());
        return root.evaluate(batch, everyRow);
    }

    private static Node compile(Expr expression, int dictionaryBytes) {
        Expr.ColumnRef text = DictionaryNode.soleTextInput(expression);
        if (text == null) {
            return compile(expression, argument -> compile(argument, dictionaryBytes));
        }
        Expr.ColumnRef first = new Expr.ColumnRef(0, text.type());
        Node function = compileForRows(expression.rewrite(node -> node instanceof Expr.ColumnRef ? first : node));
        return new DictionaryNode(text.index(), function, expression.type(), dictionaryBytes);
    }

    private static Node compileForRows(Expr expression) {
        return compile(expression, Evaluator::compileForRows);
    }

    private static Node compile(Expr expression, Function<Expr, Node> compileArgument) {
        return switch (expression) {
            case Expr.ColumnRef column -> (batch, _) -> batch.column(column.index());
            case Expr.Literal literal -> new LiteralNode(literal);
            case Expr.Parameter parameter -> throw new IllegalArgumentException("No value was put in for " + parameter);
            case Expr.Call call ->
                new Frame(
                        call,
                        call.arguments().stream().map(compileArgument).toArray(Node[]::new),
                        Functions.get(call.function()).kernel(call));
        };
    }
}
