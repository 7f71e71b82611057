package dev.aviary.shared.function.text;

import dev.aviary.shared.column.BytesColumn;
import dev.aviary.shared.column.TextColumn;
import dev.aviary.shared.function.kernel.Failure;
import dev.aviary.shared.function.kernel.Kernel;
import dev.aviary.shared.function.kernel.Range;
import dev.aviary.shared.function.kernel.Row;
import dev.aviary.shared.function.kernel.RowKernel;
import dev.aviary.shared.function.kernel.Slice;
import dev.aviary.shared.function.kernel.TextBuffer;

/** The text functions that take more than a line. */
final class Strings {
    private static final int SMALL_SHARP_S = 0xDF;
    private static final int CAPITAL_SHARP_S = 0x1E9E;

    /** Positions and lengths beyond this are refused, which also keeps their sums from overflowing. */
    private static final Range POSITIONS = new Range(-(1L << 32), (1L << 32) - 1);

    private Strings() {}

    /** Maps each character to one other, whatever the language. */
    static void changeCase(Slice text, boolean upper, TextBuffer out) {
        byte[] bytes = text.bytes();
        int first = upper ? 'a' : 'A';
        int at = text.start();
        while (at < text.end()) {
            if (bytes[at] >= 0) {
                out.appendByte(bytes[at] >= first && bytes[at] < first + 26 ? bytes[at] ^ ('a' - 'A') : bytes[at]);
                at++;
            } else {
                int end = Utf8.next(text, at);
                int codePoint = Utf8.decode(bytes, at, end);
                Utf8.encode(upper ? toUpperCase(codePoint) : Character.toLowerCase(codePoint), out);
                at = end;
            }
        }
    }

    /** Positions count from 1, or from the end if negative. A negative length takes the characters before the position. */
    static void substring(Row row, TextBuffer out) {
        Slice text = row.text(0);
        long position = row.integer(1);
        long length = row.arity() > 2 ? row.integer(2) : POSITIONS.max();
        if (!POSITIONS.contains(position) || !POSITIONS.contains(length)) {
            row.fail(Failure.INVALID_ARGUMENT);
        }
        long anchor = position < 0 ? Utf8.length(text) + position : position - 1;
        long first = Math.max(0, anchor + Math.min(0, length));
        int start = Utf8.skip(text, text.start(), first);
        out.append(text.bytes(), start, Utf8.skip(text, start, anchor + Math.max(0, length) - first));
    }

    /** Takes off the characters of the second argument, or else spaces of any width. */
    static void trim(Row row, boolean leading, boolean trailing, TextBuffer out) {
        Slice text = row.text(0);
        int start = text.start();
        int end = text.end();
        while (leading && start < end && trimmed(row, Utf8.decode(text.bytes(), start, Utf8.next(text, start)))) {
            start = Utf8.next(text, start);
        }
        while (trailing && start < end && trimmed(row, Utf8.decode(text.bytes(), Utf8.previous(text, end), end))) {
            end = Utf8.previous(text, end);
        }
        out.append(text.bytes(), start, end);
    }

    static Kernel replace() {
        Needle needle = new Needle();
        return RowKernel.text((row, out) -> {
            Slice text = row.text(0);
            int length = needle.set(row.text(1)).length();
            int at = text.start();
            int found = length == 0 ? -1 : needle.findEnd(text.bytes(), at, text.end());
            for (; found >= 0; found = needle.findEnd(text.bytes(), at, text.end())) {
                out.append(text.bytes(), at, found - length);
                out.append(row.text(2));
                at = found;
            }
            out.append(text.bytes(), at, text.end());
        });
    }

    static Kernel contains() {
        Needle needle = new Needle();
        return RowKernel.booleans(row -> {
            Slice text = row.text(0);
            return needle.set(row.text(1)).findEnd(text.bytes(), text.start(), text.end()) >= 0;
        });
    }

    static void join(Row row, TextBuffer out) {
        for (int i = 0; i < row.arity(); i++) {
            out.append(row.text(i));
        }
    }

    /** As {@link #join}, but a NULL counts as empty. */
    static Kernel concat() {
        TextBuffer buffer = new TextBuffer();
        Slice part = new Slice();
        return frame -> {
            BytesColumn result = (BytesColumn) frame.emptyResult();
            for (int row = 0; row < frame.rows(); row++) {
                buffer.clear();
                for (int i = 0; i < frame.arity() && frame.wanted().has(row); i++) {
                    if (!frame.column(i).isNull(row)) {
                        buffer.append(part.point((TextColumn) frame.column(i), row));
                    }
                }
                result.append(buffer.slice().bytes(), 0, buffer.slice().end());
            }
            return result;
        };
    }

    private static int toUpperCase(int codePoint) {
        return codePoint == SMALL_SHARP_S ? CAPITAL_SHARP_S : Character.toUpperCase(codePoint);
    }

    private static boolean trimmed(Row row, int codePoint) {
        if (row.arity() == 1) {
            return Character.getType(codePoint) == Character.SPACE_SEPARATOR;
        }
        Slice characters = row.text(1);
        for (int at = characters.start(); at < characters.end(); at = Utf8.next(characters, at)) {
            if (Utf8.decode(characters.bytes(), at, Utf8.next(characters, at)) == codePoint) {
                return true;
            }
        }
        return false;
    }
}
