package dev.aviary.shared.function.text;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.function.kernel.Slice;
import dev.aviary.shared.function.kernel.TextBuffer;
import dev.aviary.shared.type.ValueText;
import java.util.ArrayList;
import java.util.List;

/**
 * A LIKE pattern, cut at each {@code %} into runs. The first run must match at the start and the last at the end. Each
 * other takes its leftmost match, which never needs revising, so nothing backtracks across a {@code %}. A prefix,
 * suffix or contains pattern thus costs one comparison or one search.
 */
final class LikePattern {
    /** Literal text, after some characters of any kind. */
    private record Piece(int anyCharacters, Needle text) {}

    private static final int NO_MATCH = -1;

    private final Piece[][] runs;

    /** The escape is one character, or empty for none. */
    LikePattern(Slice pattern, Slice escape) {
        if (Utf8.length(escape) > 1) {
            throw invalid("The escape " + ValueText.quote(escape.toString()) + " of LIKE is more than one character");
        }
        List<Piece[]> finished = new ArrayList<>();
        List<Piece> pieces = new ArrayList<>();
        TextBuffer text = new TextBuffer();
        int anyCharacters = 0;
        int at = pattern.start();
        while (at < pattern.end()) {
            boolean escaped = escape.length() > 0 && pattern.hasAt(at, escape);
            at += escaped ? escape.length() : 0;
            if (at == pattern.end()) {
                throw invalid("The LIKE pattern " + ValueText.quote(pattern.toString()) + " ends with its escape");
            }
            int start = at;
            at = Utf8.next(pattern, start);
            byte symbol = escaped ? 0 : pattern.bytes()[start];
            if (symbol == '%' || (symbol == '_' && text.slice().length() > 0)) {
                addPiece(pieces, anyCharacters, text);
                text.clear();
                anyCharacters = 0;
            }
            switch (symbol) {
                case '%' -> {
                    finished.add(pieces.toArray(Piece[]::new));
                    pieces.clear();
                }
                case '_' -> anyCharacters++;
                default -> text.append(pattern.bytes(), start, at);
            }
        }
        addPiece(pieces, anyCharacters, text);
        finished.add(pieces.toArray(Piece[]::new));
        runs = finished.toArray(Piece[][]::new);
    }

    boolean matches(Slice text) {
        int at = matchFrom(runs[0], 0, text, text.start());
        if (runs.length == 1) {
            return at == text.end();
        }
        for (int i = 1; i < runs.length - 1 && at != NO_MATCH; i++) {
            at = find(runs[i], text, at);
        }
        return at != NO_MATCH && matchAtEnd(runs[runs.length - 1], text) >= at;
    }

    private static void addPiece(List<Piece> pieces, int anyCharacters, TextBuffer text) {
        if (anyCharacters > 0 || text.slice().length() > 0) {
            pieces.add(new Piece(anyCharacters, new Needle().set(text.slice())));
        }
    }

    /** Where the run's pieces from {@code first} on end, if they match at a position. */
    private static int matchFrom(Piece[] run, int first, Slice text, int position) {
        int at = position;
        for (int i = first; i < run.length; i++) {
            Piece piece = run[i];
            at = skipAny(piece, text, at);
            if (at == NO_MATCH || !piece.text().liesAt(text, at)) {
                return NO_MATCH;
            }
            at += piece.text().length();
        }
        return at;
    }

    /** Where the leftmost match of a run ends. */
    private static int find(Piece[] run, Slice text, int position) {
        if (run.length == 0) {
            return position;
        }
        Piece first = run[0];
        int from = skipAny(first, text, position);
        while (from != NO_MATCH) {
            int found = first.text().findEnd(text.bytes(), from, text.end());
            if (found < 0) {
                break;
            }
            int end = matchFrom(run, 1, text, found);
            if (end != NO_MATCH) {
                return end;
            }
            from = found - first.text().length() + 1;
        }
        return NO_MATCH;
    }

    /** Where a run starts, if it matches the end of the text. */
    private static int matchAtEnd(Piece[] run, Slice text) {
        int at = text.end();
        for (int i = run.length - 1; i >= 0; i--) {
            Piece piece = run[i];
            at -= piece.text().length();
            if (!piece.text().liesAt(text, at)) {
                return NO_MATCH;
            }
            for (int skipped = 0; skipped < piece.anyCharacters(); skipped++) {
                if (at == text.start()) {
                    return NO_MATCH;
                }
                at = Utf8.previous(text, at);
            }
        }
        return at;
    }

    private static int skipAny(Piece piece, Slice text, int position) {
        if (piece.anyCharacters() == 0) {
            return position;
        }
        int last = Utf8.skip(text, position, piece.anyCharacters() - 1L);
        return last == text.end() ? NO_MATCH : Utf8.next(text, last);
    }

    private static AviaryException invalid(String message) {
        return new AviaryException(ErrorCode.INVALID_ARGUMENT, message);
    }
}
