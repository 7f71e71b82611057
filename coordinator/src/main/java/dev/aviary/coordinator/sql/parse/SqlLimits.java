package dev.aviary.coordinator.sql.parse;

import dev.aviary.coordinator.sql.Position;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.util.Locale;

/** How large and how deep a statement may be. The limits keep planning quick and within a thread's stack. */
public final class SqlLimits {
    public static final int STATEMENT_CHARACTERS = 16 * 1024 * 1024;
    public static final int NAME_CHARACTERS = 1024;

    /** Parentheses and CASE expressions inside one another. */
    public static final int NESTING = 64;

    /** Levels of a query's tree. A chain of AND or of OR is one level, and a list of any length is one. */
    public static final int TREE_DEPTH = 256;

    /** Lexemes of one expression, not counting those in its parentheses: Calcite orders them in quadratic time. */
    public static final int EXPRESSION_LEXEMES = 20_000;

    /** SELECTs in a query, once its views and WITH names are expanded. */
    public static final int SELECTS = 2_000;

    /** Queries inside one another, where a WITH name counts as the query that it stands for. */
    public static final int QUERY_DEPTH = 100;

    public static final int COLUMNS = 10_000;
    public static final int VIEW_DEPTH = 32;

    private SqlLimits() {}

    /** @param what such as "levels of parentheses" */
    public static AviaryException exceeded(Position position, int limit, String what) {
        return position.error(
                ErrorCode.LIMIT_EXCEEDED,
                String.format(Locale.ROOT, "The statement has more than %,d %s", limit, what));
    }

    public static AviaryException tooDeep(Position position) {
        return exceeded(position, TREE_DEPTH, "levels of operators, subqueries and views");
    }

    static void checkNesting(Lexemes lexemes) {
        int[] lengths = new int[NESTING + 1];
        int depth = 0;
        int selects = 0;
        for (int i = 0; i < lexemes.size(); i++) {
            Lexeme lexeme = lexemes.get(i);
            if (lexeme.is("(") || lexeme.is("CASE")) {
                if (++depth > NESTING) {
                    throw exceeded(lexemes.position(i), NESTING, "levels of parentheses and CASE");
                }
                lengths[depth] = 0;
            } else if (lexeme.is(")")
                    || (lexeme.is("END")
                            && !lexemes.get(i - 1).is(".")
                            && !lexemes.get(i - 1).is("AS"))) {
                depth = Math.max(0, depth - 1);
            } else if (lexeme.is(",") || lexeme.is("WHEN")) {
                lengths[depth] = 0;
            } else if ((lexeme.is("SELECT") || lexeme.is("VALUES")) && ++selects > SELECTS) {
                throw exceeded(lexemes.position(i), SELECTS, "SELECTs");
            } else if (++lengths[depth] > EXPRESSION_LEXEMES) {
                throw exceeded(lexemes.position(i), EXPRESSION_LEXEMES, "terms in one expression; IN takes any number");
            }
        }
    }
}
