package dev.aviary.coordinator.sql.parse;

import dev.aviary.coordinator.sql.parse.Lexeme.Kind;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a word is a keyword where it stands. Few are reserved, about those that DuckDB reserves. Some are
 * keywords beside certain neighbours, as {@code NULLS} before {@code LAST}. Every other word is a name.
 */
final class Keywords {
    static final Set<String> RESERVED = words("""
            ALL AND ANY ARRAY AS ASC ASYMMETRIC BETWEEN BOTH CASE CHECK COLLATE CONSTRAINT CREATE CROSS DESC DISTINCT
            ELSE END EXCEPT FALSE FETCH FOR FOREIGN FROM FULL GROUP HAVING ILIKE IN INNER INTERSECT INTO IS ISNULL JOIN
            LATERAL LEADING LEFT LIKE LIMIT NATURAL NOT NOTNULL NULL OFFSET ON ONLY OR ORDER OUTER PRIMARY QUALIFY
            REFERENCES RETURNING RIGHT SELECT SOME SYMMETRIC TABLE THEN TO TRAILING TRUE UNION UNIQUE USING
            WHEN WHERE WINDOW WITH""");

    /** The grammar takes these as names too: they are its {@code nonReservedKeywords}. */
    static final Set<String> OF_STATEMENTS = words("""
            ANALYTICAL ANALYZE CASCADE COLUMNS DATABASE DATABASES DESCRIBE DROP EVERY EXISTS EXPLAIN EXTERNAL IF INSERT
            LOCATION MANUAL MATERIALIZED PARTITIONED PARTITIONS REFRESH REPLACE RESET RESTRICT SCHEMA SCHEMAS SESSION
            SET SHOW STORED TABLES TBLPROPERTIES USE VIEW VIEWS""");

    private static final Set<String> OF_WINDOWS = words("ROWS RANGE UNBOUNDED PRECEDING FOLLOWING CURRENT ROW");
    private static final Set<String> BEFORE_ROW_COUNTS = words("LIMIT OFFSET FIRST NEXT");
    private static final Set<String> INTERVAL_UNITS =
            words("YEAR QUARTER MONTH WEEK DAY HOUR MINUTE SECOND MILLISECOND MICROSECOND DECADE CENTURY MILLENNIUM");

    private Keywords() {}

    static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }

    /** The name of the token for a word in a statement's own clauses; null if the word is a name. */
    static @Nullable String inStatement(Lexemes text, int at) {
        String word = text.get(at).word();
        if (touchesDot(text, at)) {
            return null;
        }
        boolean keyword = RESERVED.contains(word)
                || OF_STATEMENTS.contains(word)
                || partOfType(word, text, at)
                || (word.equals("BY") && text.get(at - 1).is("PARTITIONED"))
                || (word.equals("VALUES") && text.get(at + 1).is("("));
        return keyword ? word : null;
    }

    /** The name of the token for a word in a query; null if the word is a name. */
    static @Nullable String inQuery(Lexemes text, int at, boolean inWindow) {
        String word = text.get(at).word();
        Lexeme before = text.get(at - 1);
        Lexeme after = text.get(at + 1);
        if (touchesDot(text, at) || (before.is("AS") && !word.equals("SELECT")) || before.is("::")) {
            return null;
        }
        if (word.equals("LIKE") || word.equals("ILIKE")) {
            return "LIKE_OPERATOR";
        }
        if (word.equals("ALL") && before.is("BY")) {
            return null;
        }
        if (RESERVED.contains(word)
                || partOfType(word, text, at)
                || besideItsNeighbour(word, text, at)
                || (inWindow && OF_WINDOWS.contains(word))) {
            return word;
        }
        if (word.equals("INTERVAL") && (after.literal() || after.is("(") || after.is("?"))) {
            return "INTERVAL_START";
        }
        if (after.is("(")) {
            return switch (word) {
                case "CAST", "TRY_CAST" -> "CAST_CALL";
                case "TRIM" -> "TRIM_CALL";
                case "EXTRACT", "SUBSTRING", "POSITION", "EXISTS", "ROLLUP", "CUBE", "VALUES" -> word;
                default -> null;
            };
        }
        boolean zoned = text.get(at + 3).is("ZONE") && (after.is("WITH") || after.is("WITHOUT"));
        return text.get(zoned ? at + 4 : at + 1).kind() == Kind.STRING ? "LITERAL_TYPE" : null;
    }

    /** Whether a number follows LIMIT or the like, where Calcite's grammar wants its own kind of token. */
    static boolean isRowCount(Lexemes text, int at) {
        return BEFORE_ROW_COUNTS.contains(text.get(at - 1).word());
    }

    static boolean isIntervalUnit(Token token) {
        return token.kind == GrammarConstants.IDENTIFIER && INTERVAL_UNITS.contains(singular(token.image));
    }

    static String singular(String unit) {
        String word = unit.toUpperCase(Locale.ROOT);
        return word.endsWith("S") ? word.substring(0, word.length() - 1) : word;
    }

    private static boolean touchesDot(Lexemes text, int at) {
        return text.get(at - 1).is(".") || text.get(at + 1).is(".");
    }

    private static boolean partOfType(String word, Lexemes text, int at) {
        Lexeme before = text.get(at - 1);
        Lexeme after = text.get(at + 1);
        return switch (word) {
            case "PRECISION" -> before.is("DOUBLE");
            case "VARYING" -> before.is("CHARACTER") || before.is("CHAR");
            case "WITHOUT" -> after.is("TIME") && text.get(at + 2).is("ZONE");
            case "TIME" -> after.is("ZONE");
            case "ZONE" -> before.is("TIME");
            default -> false;
        };
    }

    private static boolean besideItsNeighbour(String word, Lexemes text, int at) {
        Lexeme before = text.get(at - 1);
        Lexeme after = text.get(at + 1);
        return switch (word) {
            case "BY" -> before.is("GROUP") || before.is("ORDER") || before.is("PARTITION");
            case "PARTITION" -> after.is("BY");
            case "NULLS" -> after.is("FIRST") || after.is("LAST");
            case "FIRST", "LAST", "NEXT" -> before.is("NULLS") || before.is("FETCH");
            case "ROW", "ROWS" -> (before.literal() || before.is("?")) && isRowCount(text, at - 1);
            case "GROUPING" -> after.is("SETS");
            case "SETS" -> before.is("GROUPING");
            case "RECURSIVE" -> before.is("WITH");
            case "ESCAPE" -> after.kind() == Kind.STRING;
            case "UNKNOWN" ->
                before.is("IS") || (before.is("NOT") && text.get(at - 2).is("IS"));
            case "FILTER" -> before.is(")") && after.is("(");
            case "OVER" -> before.is(")");
            case "WITHIN" -> before.is(")") && after.is("GROUP");
            default -> false;
        };
    }
}
