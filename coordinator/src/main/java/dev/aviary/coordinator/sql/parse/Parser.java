package dev.aviary.coordinator.sql.parse;

import dev.aviary.coordinator.sql.Position;
import dev.aviary.coordinator.sql.Statement;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.util.Objects;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.validate.SqlConformanceEnum;

/** Runs the grammar, and turns its failures into errors for users. */
public final class Parser {
    private interface Rule<T> {
        T apply(Grammar grammar) throws ParseException;
    }

    private Parser() {}

    /** A statement that is not a bare query. */
    public static Statement statement(Lexemes text) {
        SyntaxErrors.checkStart(text);
        return run(text, false, Grammar::AviaryStatement);
    }

    public static SqlNode query(Lexemes text) {
        SqlLimits.checkNesting(text);
        return run(text, true, Grammar::SqlQueryEof);
    }

    /** Where a node of {@link #query} starts. */
    public static Position position(String source, SqlNode node) {
        return position(source, node.getParserPosition().getColumnNum());
    }

    public static Position position(String source, int column) {
        return new Position(source, Math.clamp(column - 1, 0, source.length()));
    }

    private static <T> T run(Lexemes text, boolean query, Rule<T> rule) {
        TokenFeed feed = new TokenFeed(text, query);
        Grammar grammar = new Grammar(feed);
        grammar.setConformance(SqlConformanceEnum.LENIENT);
        grammar.setQuotedCasing(Casing.UNCHANGED);
        grammar.setUnquotedCasing(Casing.UNCHANGED);
        grammar.setIdentifierMaxLength(Integer.MAX_VALUE);
        try {
            return rule.apply(grammar);
        } catch (ParseException e) {
            throw SyntaxErrors.explain(e, text, feed.furthest(), query);
        } catch (CalciteContextException e) {
            String message =
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
            String cause = message.startsWith("Non-query expression") ? "expected a query" : message;
            throw position(text.source(), e.getPosColumn()).error(ErrorCode.SYNTAX_ERROR, "Syntax error: " + cause);
        } catch (AviaryException e) {
            throw e;
        } catch (RuntimeException | AssertionError e) {
            // Calcite takes operators and operands in any order, and then asserts that they make a tree.
            throw SyntaxErrors.error(
                    text, TokenFeed.index(grammar.token), ": the expression that ends here is malformed");
        }
    }
}
