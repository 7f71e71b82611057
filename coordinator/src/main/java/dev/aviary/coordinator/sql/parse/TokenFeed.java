package dev.aviary.coordinator.sql.parse;

import dev.aviary.coordinator.sql.Position;
import dev.aviary.coordinator.sql.QueryText;
import dev.aviary.coordinator.sql.parse.Lexeme.Kind;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/**
 * Feeds lexemes to the grammar in place of Calcite's scanner, which takes one style of quote, reads {@code //} as a
 * comment, and reserves {@code year}. To Calcite all text is on line 1, so a column is an offset plus one.
 */
final class TokenFeed extends GrammarTokenManager {
    private static final Map<String, Integer> KINDS = kinds();

    private final Lexemes lexemes;
    private final boolean query;
    private final Deque<Token> inserted = new ArrayDeque<>();

    /** The depths of parentheses at which a SELECT has had no FROM yet, and those that hold a window. */
    private final BitSet lacksFrom = new BitSet();

    private final BitSet windows = new BitSet();
    private int depth;
    private int next;

    private static final class IndexedToken extends Token {
        private int index;
    }

    /** @param query whether the text is a query, or a statement that may end in one */
    TokenFeed(Lexemes lexemes, boolean query) {
        super(new SimpleCharStream(Reader.nullReader(), 1, 1, 1));
        this.lexemes = lexemes;
        this.query = query;
    }

    @Override
    public Token getNextToken() {
        if (inserted.isEmpty()) {
            // As in DuckDB, a SELECT list may end in a comma.
            if (lexemes.get(next).is(",") && lexemes.get(next + 1).is("FROM")) {
                next++;
            }
            int at = next++;
            Token token = token(at, kind(at), image(lexemes.get(at)));
            follow(token, at);
            inserted.add(token);
        }
        return inserted.remove();
    }

    /** The last lexeme that the grammar has asked for. It reads on only while some rule fits, so an error is here. */
    int furthest() {
        return Math.min(next - 1, lexemes.size());
    }

    static int index(Token token) {
        return token instanceof IndexedToken indexed ? indexed.index : -1;
    }

    Lexeme lexeme(Token token) {
        return lexemes.get(index(token));
    }

    Position position(Token token) {
        return lexemes.position(index(token));
    }

    /** Passes over the query that starts with the given token. */
    QueryText skipQuery(Token first) {
        if (!lexemes.startsQuery(index(first))) {
            throw SyntaxErrors.notAQuery(lexemes, index(first));
        }
        next = lexemes.size();
        return lexemes.textFrom(index(first));
    }

    private int kind(int at) {
        Lexeme lexeme = lexemes.get(at);
        return switch (lexeme.kind()) {
            case WORD -> {
                String keyword =
                        query ? Keywords.inQuery(lexemes, at, windows.get(depth)) : Keywords.inStatement(lexemes, at);
                yield keyword == null ? IDENTIFIER : KINDS.getOrDefault(keyword, IDENTIFIER);
            }
            case QUOTED_NAME -> QUOTED_IDENTIFIER;
            case STRING ->
                lexemes.get(at - 2).is("EXTRACT") && lexemes.get(at - 1).is("(") ? IDENTIFIER : LITERAL;
            case NUMBER -> query && Keywords.isRowCount(lexemes, at) ? DECIMAL_NUMERIC_LITERAL : LITERAL;
            // No rule takes BEL, so an unknown symbol is a syntax error where it stands.
            case SYMBOL, UNFINISHED -> KINDS.getOrDefault(lexeme.text(), BEL);
            case EDGE -> EOF;
        };
    }

    /** Keeps track of parentheses, and gives a FROM to {@code SELECT 1 WHERE ...}, which Calcite's grammar lacks. */
    private void follow(Token token, int at) {
        switch (token.kind) {
            case LPAREN -> {
                lacksFrom.clear(++depth);
                windows.set(
                        depth,
                        lexemes.get(at - 1).is("OVER") || lexemes.get(at - 3).is("WINDOW"));
            }
            case RPAREN -> depth = Math.max(0, depth - 1);
            case SELECT -> lacksFrom.set(depth);
            case FROM ->
                lacksFrom.set(depth, lacksFrom.get(depth) && lexemes.get(at - 1).is("DISTINCT"));
            case WHERE, GROUP, HAVING -> {
                if (lacksFrom.get(depth) && !lexemes.get(at - 1).is("WITHIN")) {
                    lacksFrom.clear(depth);
                    inserted.add(token(at, FROM, "FROM"));
                    inserted.add(token(at, IDENTIFIER, Syntax.NO_TABLE));
                }
            }
            default -> {}
        }
    }

    private Token token(int at, int kind, String image) {
        Lexeme lexeme = lexemes.get(at);
        IndexedToken token = new IndexedToken();
        token.index = at;
        token.kind = kind;
        token.image = image;
        token.beginLine = 1;
        token.endLine = 1;
        token.beginColumn = lexeme.start() + 1;
        token.endColumn = Math.max(lexeme.end(), token.beginColumn);
        return token;
    }

    private static String image(Lexeme lexeme) {
        return lexeme.kind() == Kind.QUOTED_NAME ? '"' + lexeme.text().replace("\"", "\"\"") + '"' : lexeme.text();
    }

    /** The text of a keyword or symbol token; empty for a token that stands for many texts. */
    static String spelling(int kind) {
        String image = tokenImage[kind];
        return image.startsWith("\"") ? image.substring(1, image.length() - 1) : "";
    }

    private static Map<String, Integer> kinds() {
        Map<String, Integer> kinds = new HashMap<>(Map.of("==", EQ, "**", CARET));
        for (int kind = 0; kind < tokenImage.length; kind++) {
            kinds.putIfAbsent(spelling(kind), kind);
        }
        return kinds;
    }
}
