package dev.aviary.coordinator.sql.bind;

import dev.aviary.coordinator.sql.parse.Lexeme;
import dev.aviary.coordinator.sql.parse.Syntax;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.type.DataType;
import java.math.BigDecimal;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The values and types of literals, as DuckDB reads them. */
final class Literals {
    static final Expr NULL = new Expr.Literal(null, DataType.NULL);

    private Literals() {}

    /** @param negative whether a minus sign stands before a number, which may then fit a narrower type */
    static Expr.Literal of(Lexeme lexeme, boolean negative) {
        if (lexeme.kind() == Lexeme.Kind.STRING) {
            return new Expr.Literal(lexeme.text(), DataType.VARCHAR);
        }
        String text = lexeme.text();
        String signed = negative ? "-" + text : text;
        int point = text.indexOf('.');
        int digits = point < 0 ? text.length() : text.length() - 1;
        if (digits > DataType.MAX_DECIMAL_DIGITS || text.indexOf('e') >= 0 || text.indexOf('E') >= 0) {
            return new Expr.Literal(Double.parseDouble(signed), DataType.DOUBLE);
        }
        BigDecimal value = new BigDecimal(signed);
        if (point >= 0) {
            return new Expr.Literal(value, DataType.decimal(digits, value.scale()));
        }
        int bits = value.unscaledValue().bitLength();
        return bits < Long.SIZE
                ? new Expr.Literal(value.longValue(), bits < Integer.SIZE ? DataType.INTEGER : DataType.BIGINT)
                : new Expr.Literal(value, DataType.decimal(DataType.MAX_DECIMAL_DIGITS, 0));
    }

    /** The number after a minus sign, if the node is just that. */
    static @Nullable Lexeme negated(SqlNode node) {
        Lexeme operand = node.getKind() == SqlKind.MINUS_PREFIX ? Syntax.lexeme(((SqlCall) node).operand(0)) : null;
        return operand != null && operand.kind() == Lexeme.Kind.NUMBER ? operand : null;
    }

    /** TRUE, FALSE, NULL, or the number of a LIMIT or OFFSET. */
    static Expr of(SqlLiteral literal) {
        return switch (literal.getValue()) {
            case null -> NULL;
            case Boolean truth -> new Expr.Literal(truth, DataType.BOOLEAN);
            case Object number -> of(new Lexeme(Lexeme.Kind.NUMBER, number.toString(), 0, 0), false);
        };
    }
}
