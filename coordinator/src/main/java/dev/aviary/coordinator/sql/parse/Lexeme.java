package dev.aviary.coordinator.sql.parse;

import java.util.Locale;

/**
 * A word, literal or symbol of SQL text.
 *
 * @param text as written, but without the quotes and escapes of a string or a quoted name
 */
public record Lexeme(Kind kind, String text, int start, int end) {
    public enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        SYMBOL,
        /** A quote or a comment that is never closed. It runs to the end of the text. */
        UNFINISHED,
        /** What lies before the first lexeme and after the last. */
        EDGE
    }

    /** Whether this is the given symbol, or the given word unquoted and in any letter case. */
    public boolean is(String wordOrSymbol) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(wordOrSymbol);
    }

    public boolean literal() {
        return kind == Kind.STRING || kind == Kind.NUMBER;
    }

    /** False for a literal that the parser has put together, which takes up no text of its own. */
    public boolean written() {
        return end > start;
    }

    /** An unquoted word in upper case; empty for anything else. */
    String word() {
        return kind == Kind.WORD ? text.toUpperCase(Locale.ROOT) : "";
    }
}
