package dev.aviary.coordinator.sql.parse;

import dev.aviary.coordinator.sql.parse.Lexeme.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts SQL text into lexemes, and drops spaces and comments. It never fails, so it serves half-typed text too. */
public final class Lexer {
    private static final char BYTE_ORDER_MARK = '\uFEFF';
    private static final List<String> PAIRS = List.of("<=", ">=", "<>", "!=", "==", "||", "::", "//", "**");

    private final String source;
    private final int end;
    private int at;

    public Lexer(String source, int start, int end) {
        this.source = source;
        this.at = start;
        this.end = end;
    }

    /** The next lexeme, or null at the end. */
    public @Nullable Lexeme next() {
        while (at < end) {
            int start = at;
            char first = source.charAt(at);
            if (isSpace(first)) {
                at++;
            } else if (first == '-' && peek(1) == '-') {
                while (at < end && peek(0) != '\n' && peek(0) != '\r') {
                    at++;
                }
            } else if (first == '/' && peek(1) == '*') {
                if (!skipBlockComment()) {
                    return unfinished(start);
                }
            } else {
                return lexeme(first);
            }
        }
        return null;
    }

    private Lexeme lexeme(char first) {
        int start = at;
        if (first == '\'') {
            return quoted(Kind.STRING, start, false);
        }
        if (first == '"' || first == '`') {
            return quoted(Kind.QUOTED_NAME, start, false);
        }
        if ((first == 'e' || first == 'E') && peek(1) == '\'') {
            at++;
            return quoted(Kind.STRING, start, true);
        }
        if (isDigit(first) || (first == '.' && isDigit(peek(1)))) {
            return number();
        }
        if (startsWord(first)) {
            do {
                at++;
            } while (startsWord(peek(0)) || isDigit(peek(0)) || peek(0) == '$');
            return new Lexeme(Kind.WORD, source.substring(start, at), start, at);
        }
        at += at + 1 < end && PAIRS.contains(source.substring(at, at + 2)) ? 2 : 1;
        return new Lexeme(Kind.SYMBOL, source.substring(start, at), start, at);
    }

    /** A doubled quote stands for itself. Backslashes escape only in {@code E'...'}. */
    private Lexeme quoted(Kind kind, int start, boolean backslashes) {
        char quote = source.charAt(at++);
        StringBuilder text = new StringBuilder();
        while (at < end) {
            char next = source.charAt(at++);
            if (next == quote) {
                if (peek(0) != quote) {
                    return new Lexeme(kind, text.toString(), start, at);
                }
                at++;
            } else if (next == '\\' && backslashes && at < end) {
                next = escaped();
            }
            text.append(next);
        }
        return unfinished(start);
    }

    private char escaped() {
        char letter = source.charAt(at++);
        return switch (letter) {
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'x' -> digits(16, 2, letter);
            case 'u' -> digits(16, 4, letter);
            case '0', '1', '2', '3', '4', '5', '6', '7' -> {
                at--;
                yield digits(8, 3, letter);
            }
            default -> letter;
        };
    }

    private char digits(int radix, int most, char ifNone) {
        int start = at;
        while (at - start < most && Character.digit(peek(0), radix) >= 0) {
            at++;
        }
        return at == start ? ifNone : (char) Integer.parseInt(source, start, at, radix);
    }

    private Lexeme number() {
        int start = at;
        skipDigits();
        if (peek(0) == '.') {
            at++;
            skipDigits();
        }
        int sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
        if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(1 + sign))) {
            at += 1 + sign;
            skipDigits();
        }
        return new Lexeme(Kind.NUMBER, source.substring(start, at).replace("_", ""), start, at);
    }

    private void skipDigits() {
        while (isDigit(peek(0)) || (peek(0) == '_' && isDigit(peek(-1)) && isDigit(peek(1)))) {
            at++;
        }
    }

    /** Block comments nest. False if this one never ends. */
    private boolean skipBlockComment() {
        int depth = 0;
        do {
            if (peek(0) == '/' && peek(1) == '*') {
                depth++;
                at++;
            } else if (peek(0) == '*' && peek(1) == '/') {
                depth--;
                at++;
            }
            at++;
        } while (depth > 0 && at < end);
        return depth == 0;
    }

    private Lexeme unfinished(int start) {
        at = end;
        return new Lexeme(Kind.UNFINISHED, source.substring(start, start + 1), start, end);
    }

    private char peek(int ahead) {
        return at + ahead < end ? source.charAt(at + ahead) : '\0';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isSpace(char c) {
        return c < 128 ? c == ' ' || (c >= '\t' && c <= '\r') : c == BYTE_ORDER_MARK || Character.isSpaceChar(c);
    }

    private static boolean startsWord(char c) {
        return c < 128 ? (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' : !isSpace(c);
    }
}
