package dev.aviary.coordinator.sql.parse;

import dev.aviary.coordinator.sql.NearNames;
import dev.aviary.coordinator.sql.parse.Lexeme.Kind;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Says in plain words why the grammar stopped. */
final class SyntaxErrors {
    /** A longer list of what could come next helps nobody. */
    private static final int MOST_ALTERNATIVES = 8;

    private static final int MOST_QUOTED_CHARACTERS = 40;
    private static final List<String> QUERY_STARTS = List.of("SELECT", "VALUES", "WITH");
    private static final List<String> STATEMENT_STARTS = List.of(
            "SELECT",
            "CREATE",
            "DESCRIBE",
            "DROP",
            "EXPLAIN",
            "INSERT",
            "REFRESH",
            "RESET",
            "SET",
            "SHOW",
            "USE",
            "WITH");

    /** A misspelling of one of these is read as a name, so the grammar stops only at the word after it. */
    private static final List<String> TAKEN_FOR_NAMES = List.of(
            "FROM", "WHERE", "GROUP", "ORDER", "HAVING", "LIMIT", "UNION", "DISTINCT", "BETWEEN", "JOIN", "ANALYTICAL");

    private SyntaxErrors() {}

    /** Refuses a first word that starts no statement. */
    static void checkStart(Lexemes text) {
        String word = text.get(0).word();
        if (NotBuilt.STATEMENTS.contains(word)) {
            throw NotBuilt.refuse(text.position(0), word);
        }
        if (!STATEMENT_STARTS.contains(word) && !word.equals("DESC")) {
            String hint = Keywords.RESERVED.contains(word) ? "" : NearNames.hint(word, STATEMENT_STARTS);
            throw error(text, 0, ": no statement starts with it" + hint);
        }
    }

    static AviaryException notAQuery(Lexemes text, int at) {
        AviaryException refusal = NotBuilt.at(text, at, false);
        return refusal != null
                ? refusal
                : error(
                        text,
                        at,
                        ": expected a query" + NearNames.hint(text.get(at).word(), QUERY_STARTS));
    }

    static AviaryException explain(ParseException failure, Lexemes text, int at, boolean query) {
        AviaryException refusal = NotBuilt.at(text, at, query);
        if (refusal == null && query) {
            refusal = NotBuilt.at(text, at - 1, true);
        }
        if (refusal != null) {
            return refusal;
        }
        Set<Integer> expected = expected(failure, at);
        return error(text, at, cause(expected, text, at, query) + hint(expected, text, at));
    }

    static AviaryException error(Lexemes text, int at, String detail) {
        Lexeme lexeme = text.get(at);
        String written = text.source()
                .substring(lexeme.start(), Math.min(lexeme.end(), lexeme.start() + MOST_QUOTED_CHARACTERS));
        String place = lexeme.kind() == Kind.EDGE ? "the end of the statement" : "\"" + written + "\"";
        return text.position(at).error(ErrorCode.SYNTAX_ERROR, "Syntax error at " + place + detail);
    }

    /** The tokens that could have stood at the lexeme. JavaCC lists sequences that start after the last one consumed. */
    private static Set<Integer> expected(ParseException failure, int at) {
        Set<Integer> kinds = new TreeSet<>();
        if (failure.expectedTokenSequences != null) {
            int length = at - TokenFeed.index(failure.currentToken);
            for (int[] sequence : failure.expectedTokenSequences) {
                if (sequence.length == length) {
                    kinds.add(sequence[length - 1]);
                }
            }
        }
        return kinds;
    }

    private static String cause(Set<Integer> expected, Lexemes text, int at, boolean query) {
        boolean name = expected.contains(GrammarConstants.IDENTIFIER);
        boolean mayEnd = expected.contains(GrammarConstants.EOF) || expected.contains(GrammarConstants.RPAREN);
        if (expected.contains(GrammarConstants.RPAREN) && text.count("(") > text.count(")")) {
            return ": a \")\" is missing";
        }
        if (name && !mayEnd) {
            String reserved = Keywords.RESERVED.contains(text.get(at).word())
                    ? " (a reserved word is a name only in double quotes)"
                    : "";
            String wanted =
                    !expected.contains(GrammarConstants.LITERAL) ? "a name" : query ? "an expression" : "a value";
            return ": expected " + wanted + reserved;
        }
        List<String> alternatives = expected.stream()
                .map(SyntaxErrors::describe)
                .filter(description -> !description.isEmpty())
                .distinct()
                .toList();
        if (alternatives.isEmpty() || alternatives.size() > MOST_ALTERNATIVES) {
            return at == text.size()
                    ? ": it is not complete"
                    : ": it cannot follow \"" + text.get(at - 1).text() + "\"";
        }
        String others = String.join(", ", alternatives.subList(0, alternatives.size() - 1));
        return ": expected " + (others.isEmpty() ? "" : others + " or ") + alternatives.getLast();
    }

    private static String describe(int kind) {
        String spelling = TokenFeed.spelling(kind);
        return switch (kind) {
            case GrammarConstants.EOF -> "the end of the statement";
            case GrammarConstants.LITERAL -> "a value";
            case GrammarConstants.DECIMAL_NUMERIC_LITERAL -> "a number";
            case GrammarConstants.DECIMAL -> "";
            default -> spelling.isEmpty() || Character.isLetter(spelling.charAt(0)) ? spelling : "\"" + spelling + "\"";
        };
    }

    private static String hint(Set<Integer> expected, Lexemes text, int at) {
        String before = text.get(at - 1).word();
        if (at > 0 && !Keywords.RESERVED.contains(before) && !TAKEN_FOR_NAMES.contains(before)) {
            String meant = NearNames.nearest(before, TAKEN_FOR_NAMES);
            if (meant != null && before.length() >= meant.length() - 1) {
                return ". Did you mean \"" + meant + "\" in place of \""
                        + text.get(at - 1).text() + "\"?";
            }
        }
        String word = text.get(at).word();
        List<String> keywords = expected.stream()
                .map(TokenFeed::spelling)
                .filter(keyword -> Keywords.RESERVED.contains(keyword) || Keywords.OF_STATEMENTS.contains(keyword))
                .toList();
        return word.length() < 3 || Keywords.RESERVED.contains(word) ? "" : NearNames.hint(word, keywords);
    }
}
