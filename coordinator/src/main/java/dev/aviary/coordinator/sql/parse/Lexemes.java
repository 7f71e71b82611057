package dev.aviary.coordinator.sql.parse;

import dev.aviary.coordinator.sql.Position;
import dev.aviary.coordinator.sql.QueryText;
import dev.aviary.coordinator.sql.parse.Lexeme.Kind;
import dev.aviary.shared.error.ErrorCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;

/** The lexemes of one statement or query, without the semicolons around it. */
public final class Lexemes {
    private final String source;
    private final List<Lexeme> list;
    private final Lexeme edge;

    private Lexemes(String source, List<Lexeme> list) {
        this.source = source;
        this.list = list;
        int end = list.getLast().end();
        this.edge = new Lexeme(Kind.EDGE, "", end, end);
    }

    /** @throws AviaryException unless the text is one statement whose quotes and comments are closed */
    public static Lexemes of(QueryText text) {
        String source = text.source();
        if (source.length() > SqlLimits.STATEMENT_CHARACTERS) {
            throw SqlLimits.exceeded(text.position(), SqlLimits.STATEMENT_CHARACTERS, "characters");
        }
        List<Lexeme> list = new ArrayList<>();
        Lexer lexer = new Lexer(source, text.start(), text.end());
        boolean ended = false;
        for (Lexeme lexeme = lexer.next(); lexeme != null; lexeme = lexer.next()) {
            if (lexeme.is(";")) {
                ended = !list.isEmpty();
            } else {
                check(source, lexeme, ended);
                list.add(lexeme);
            }
        }
        if (list.isEmpty()) {
            throw text.position().error(ErrorCode.SYNTAX_ERROR, "The statement is empty");
        }
        return new Lexemes(source, list);
    }

    private static void check(String source, Lexeme lexeme, boolean afterSemicolon) {
        Position position = new Position(source, lexeme.start());
        if (lexeme.kind() == Kind.UNFINISHED) {
            String what = switch (lexeme.text()) {
                case "/" -> "comment";
                case "\"", "`" -> "quoted name";
                default -> "string";
            };
            throw position.error(ErrorCode.SYNTAX_ERROR, "This " + what + " is never closed");
        }
        if (afterSemicolon) {
            throw position.error(ErrorCode.SYNTAX_ERROR, "A second statement starts here; send one at a time");
        }
        if (lexeme.kind() == Kind.QUOTED_NAME && lexeme.text().isEmpty()) {
            throw position.error(ErrorCode.SYNTAX_ERROR, "A name cannot be empty; text goes in single quotes");
        }
        if (!lexeme.literal() && lexeme.text().length() > SqlLimits.NAME_CHARACTERS) {
            throw SqlLimits.exceeded(position, SqlLimits.NAME_CHARACTERS, "characters in one name");
        }
    }

    public String source() {
        return source;
    }

    public int size() {
        return list.size();
    }

    /** Any index outside the list gives an EDGE, so that callers can look around freely. */
    public Lexeme get(int index) {
        return index >= 0 && index < list.size() ? list.get(index) : edge;
    }

    public Position position(int index) {
        return new Position(source, get(index).start());
    }

    /** The index of the first lexeme that starts at or after an offset. */
    public int indexAt(int offset) {
        int found = Collections.binarySearch(
                list, new Lexeme(Kind.EDGE, "", offset, offset), Comparator.comparingInt(Lexeme::start));
        return found < 0 ? -found - 1 : found;
    }

    public int count(String symbol) {
        return (int) list.stream().filter(lexeme -> lexeme.is(symbol)).count();
    }

    /** The text with some lexemes replaced by their kind, after a semicolon, which no statement has there. */
    public String without(IntPredicate dropped) {
        StringBuilder text = new StringBuilder();
        int from = list.getFirst().start();
        for (int i = 0; i < list.size(); i++) {
            if (dropped.test(i)) {
                Lexeme lexeme = list.get(i);
                text.append(source, from, lexeme.start()).append(';').append(lexeme.kind());
                from = lexeme.end();
            }
        }
        return text.append(source, from, edge.end()).toString();
    }

    /** The text from one lexeme to the end. */
    public QueryText textFrom(int index) {
        return new QueryText(source, get(index).start(), edge.end());
    }

    public boolean startsQuery(int index) {
        Lexeme first = get(index);
        return first.is("SELECT") || first.is("WITH") || first.is("VALUES") || first.is("(");
    }
}
