package dev.aviary.coordinator.sql;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.util.function.Supplier;

/** A place in a statement's text, for an error to point at. */
public record Position(String source, int offset) {
    /** How much of a long line is shown on each side of the place. */
    private static final int CONTEXT_CHARACTERS = 60;

    private static final String CUT = "...";
    private static final String PLACE = "\nat line ";

    /** An error whose message goes on with the line and column, the line itself, and a caret under the place. */
    public AviaryException error(ErrorCode code, String message) {
        int lineStart = source.lastIndexOf('\n', offset - 1) + 1;
        int lineBreak = source.indexOf('\n', offset);
        int lineEnd = lineBreak < 0 ? source.length() : lineBreak;
        long line = 1 + source.chars().limit(lineStart).filter(c -> c == '\n').count();
        int column = 1 + source.codePointCount(lineStart, offset);

        int from = Math.max(lineStart, offset - CONTEXT_CHARACTERS);
        int to = Math.min(lineEnd, offset + CONTEXT_CHARACTERS);
        String before = (from > lineStart ? CUT : "") + source.substring(from, offset);
        String after = source.substring(offset, to) + (to < lineEnd ? CUT : "");
        String excerpt = (before + after).replace('\t', ' ').stripTrailing();
        String caret = " ".repeat(before.codePointCount(0, before.length())) + "^";
        return new AviaryException(
                code, message + PLACE + line + ", column " + column + ":\n" + excerpt + "\n" + caret);
    }

    /** The cause alone, from the message of an {@link #error}. */
    public static String withoutPlace(String message) {
        int place = message.lastIndexOf(PLACE);
        return place < 0 ? message : message.substring(0, place);
    }

    /** Runs a step that knows nothing of the text, and points its error at this place. */
    public <T> T locating(Supplier<T> step) {
        try {
            return step.get();
        } catch (AviaryException e) {
            throw error(e.code(), e.getMessage());
        }
    }

    @Override
    public String toString() {
        return "offset " + offset;
    }
}
