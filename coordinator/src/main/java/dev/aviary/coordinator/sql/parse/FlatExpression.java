package dev.aviary.coordinator.sql.parse;

import dev.aviary.coordinator.sql.Position;
import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.SqlParserUtil;

/**
 * An expression as Calcite's grammar gathers it: a flat list of operands and operators, made into a tree at its end.
 * That takes cubic time if many of the operators are LIKE or BETWEEN, so here each term between AND and OR becomes a
 * tree as soon as it is complete.
 */
final class FlatExpression {
    private static final int LONGEST_TERM = 2 * SqlLimits.TREE_DEPTH;

    /** An AND or OR between two terms, unlike the AND of a BETWEEN. */
    private static final class Connective extends SqlParserUtil.ToTreeListItem {
        Connective(SqlOperator operator, SqlParserPos position) {
            super(operator, position);
        }
    }

    private FlatExpression() {}

    /** @param place where an error points */
    static void addOperator(List<Object> expression, SqlOperator operator, SqlParserPos position, Position place) {
        int start = expression.size();
        while (start > 0 && !(expression.get(start - 1) instanceof Connective)) {
            start--;
        }
        List<Object> term = expression.subList(start, expression.size());
        if (term.size() > LONGEST_TERM) {
            throw SqlLimits.tooDeep(place);
        }
        boolean endsTerm = operator.getKind() == SqlKind.OR
                || (operator.getKind() == SqlKind.AND && count(term, SqlKind.BETWEEN) == count(term, SqlKind.AND));
        if (endsTerm) {
            SqlNode tree = SqlParserUtil.toTree(new ArrayList<>(term));
            term.clear();
            expression.add(tree);
            expression.add(new Connective(operator, position));
        } else {
            expression.add(new SqlParserUtil.ToTreeListItem(operator, position));
        }
    }

    /** Applies {@code ::}, which binds tighter than any operator, to the last operand. */
    static void castLast(List<Object> expression, DataType type, SqlParserPos position) throws ParseException {
        if (!(expression.getLast() instanceof SqlNode value) || value instanceof SqlNodeList) {
            throw new ParseException();
        }
        expression.set(
                expression.size() - 1,
                Syntax.cast(value, type, false, value.getParserPosition().plus(position)));
    }

    private static long count(List<Object> term, SqlKind kind) {
        return term.stream()
                .filter(part -> part instanceof SqlParserUtil.ToTreeListItem item
                        && item.getOperator().getKind() == kind)
                .count();
    }
}
