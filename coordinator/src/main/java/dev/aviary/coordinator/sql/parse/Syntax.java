package dev.aviary.coordinator.sql.parse;

import dev.aviary.shared.type.DataType;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** The nodes that Aviary adds to Calcite's syntax tree. */
public final class Syntax {
    /** The table of a SELECT that has a WHERE but no FROM. No statement can spell it, as it is too long for a name. */
    public static final String NO_TABLE = " ".repeat(SqlLimits.NAME_CHARACTERS + 1);

    // Precedence as in PostgreSQL, on Calcite's scale: LIKE is 32, addition 40, multiplication 60, negation 80.
    static final SqlOperator CONCAT = binary("||", 36);
    static final SqlOperator INTEGER_DIVIDE = binary("//", 60);
    static final SqlOperator POWER = binary("pow", 70);

    /** The operators that call the function of their own name. */
    public static final Set<SqlOperator> BINARY_FUNCTIONS = Set.of(CONCAT, INTEGER_DIVIDE, POWER);

    /** A number or a string, kept as its lexeme so that DuckDB's rules and not Calcite's give it a type. */
    public static final class Literal extends SqlSpecialOperator {
        private final Lexeme lexeme;

        private Literal(Lexeme lexeme) {
            super("LITERAL", SqlKind.OTHER);
            this.lexeme = lexeme;
        }

        public Lexeme lexeme() {
            return lexeme;
        }
    }

    /** {@code CAST}, {@code TRY_CAST}, {@code ::}, and the type before a literal. */
    public static final class Cast extends SqlSpecialOperator {
        private final DataType type;
        private final boolean orNull;

        private Cast(DataType type, boolean orNull) {
            super("CAST", SqlKind.OTHER);
            this.type = type;
            this.orNull = orNull;
        }

        public DataType type() {
            return type;
        }

        public boolean orNull() {
            return orNull;
        }
    }

    private Syntax() {}

    /** The lexeme of a node that is a number or a string. */
    public static @Nullable Lexeme lexeme(SqlNode node) {
        return node instanceof SqlCall call && call.getOperator() instanceof Literal literal ? literal.lexeme() : null;
    }

    static SqlNode literal(Lexeme lexeme, SqlParserPos position) {
        return new SqlBasicCall(new Literal(lexeme), List.of(), position);
    }

    static SqlNode cast(SqlNode value, DataType type, boolean orNull, SqlParserPos position) {
        return new SqlBasicCall(new Cast(type, orNull), List.of(value), position);
    }

    /** With a unit, a literal amount joins it as text, and any other amount multiplies one of it. */
    static SqlNode interval(SqlNode amount, @Nullable String unit, SqlParserPos position) {
        if (unit == null) {
            return cast(amount, DataType.INTERVAL, false, position);
        }
        Lexeme written = lexeme(amount);
        String text = (written == null ? "1" : written.text()) + " " + unit;
        int start = position.getColumnNum() - 1;
        SqlNode span = interval(literal(new Lexeme(Lexeme.Kind.STRING, text, start, start), position), null, position);
        return written != null
                ? span
                : SqlStdOperatorTable.MULTIPLY.createCall(
                        position, span, cast(amount, DataType.BIGINT, false, position));
    }

    static SqlNode function(String name, List<SqlNode> arguments, SqlParserPos position) {
        return new SqlUnresolvedFunction(
                        new SqlIdentifier(name, position),
                        null,
                        null,
                        null,
                        null,
                        SqlFunctionCategory.USER_DEFINED_FUNCTION)
                .createCall(position, arguments);
    }

    private static SqlOperator binary(String name, int precedence) {
        return new SqlBinaryOperator(name, SqlKind.OTHER, precedence, true, null, null, null);
    }
}
