package dev.aviary.coordinator.sql;

import dev.aviary.coordinator.sql.parse.Lexeme;
import dev.aviary.coordinator.sql.parse.Lexemes;
import dev.aviary.coordinator.sql.parse.Lexer;
import dev.aviary.coordinator.sql.parse.Parser;
import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The way in for SQL text. */
public final class Statements {
    private Statements() {}

    /** Parses one statement, which may end in semicolons. A query in it is parsed only when it is bound. */
    public static Statement parse(String sql) {
        Lexemes lexemes = Lexemes.of(QueryText.of(sql));
        return lexemes.startsQuery(0) ? new Statement.Query(lexemes.textFrom(0)) : Parser.statement(lexemes);
    }

    /** The statements of a script, without their semicolons. Those that hold only comments are left out. */
    public static List<String> split(String script) {
        List<String> statements = new ArrayList<>();
        Lexer lexer = new Lexer(script, 0, script.length());
        Lexeme lexeme = lexer.next();
        while (lexeme != null) {
            int start = lexeme.start();
            int end = start;
            for (; lexeme != null && !lexeme.is(";"); lexeme = lexer.next()) {
                end = lexeme.end();
            }
            if (end > start) {
                statements.add(script.substring(start, end));
            }
            lexeme = lexer.next();
        }
        return statements;
    }

    /** The statement with {@code CAST(? AS type)} in place of some of its parameters, given by index. */
    public static String castParameters(String sql, Map<Integer, DataType> types) {
        StringBuilder cast = new StringBuilder();
        Lexer lexer = new Lexer(sql, 0, sql.length());
        int copied = 0;
        int index = 0;
        for (Lexeme lexeme = lexer.next(); lexeme != null; lexeme = lexer.next()) {
            DataType type = lexeme.is("?") ? types.get(index++) : null;
            if (type != null) {
                cast.append(sql, copied, lexeme.start()).append(" CAST(? AS " + type + ")");
                copied = lexeme.end();
            }
        }
        return cast.append(sql, copied, sql.length()).toString();
    }

    /** Whether the text ends with a semicolon that is outside all quotes and comments. */
    public static boolean isComplete(String text) {
        Lexer lexer = new Lexer(text, 0, text.length());
        boolean complete = false;
        for (Lexeme lexeme = lexer.next(); lexeme != null; lexeme = lexer.next()) {
            complete = lexeme.is(";");
        }
        return complete;
    }
}
