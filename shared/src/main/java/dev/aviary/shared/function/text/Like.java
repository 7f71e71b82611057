package dev.aviary.shared.function.text;

import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.TextColumn;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.kernel.Frame;
import dev.aviary.shared.function.kernel.Kernel;
import dev.aviary.shared.function.kernel.Range;
import dev.aviary.shared.function.kernel.Slice;
import dev.aviary.shared.function.kernel.TextBuffer;
import org.jspecify.annotations.Nullable;

/** LIKE and ILIKE. The pattern is prepared when a row first needs it, and again only when it changes. */
final class Like implements Kernel {
    private final boolean anyCase;
    private final boolean fixedPattern;
    private final Slice text = new Slice();
    private final Slice escape = new Slice();
    private final TextBuffer patternText = new TextBuffer();
    private final TextBuffer escapeText = new TextBuffer();
    private final TextBuffer lowered = new TextBuffer();
    private @Nullable LikePattern pattern;

    Like(Expr.Call call, boolean anyCase) {
        this.anyCase = anyCase;
        this.fixedPattern = call.arguments().stream().skip(1).allMatch(Expr.Literal.class::isInstance);
    }

    @Override
    public Column apply(Frame frame) {
        LongColumn result = frame.longResult();
        TextColumn input = (TextColumn) frame.column(0);
        long[] out = result.values();
        for (int row = 0, rows = frame.rows(); row < rows; row++) {
            if (frame.needs(row)) {
                LikePattern current = fixedPattern && pattern != null ? pattern : prepare(frame, row);
                out[row] = current.matches(folded(text.point(input, row))) ? 1 : 0;
            }
        }
        return Range.BOOLEAN.bound(result);
    }

    private LikePattern prepare(Frame frame, int row) {
        text.point((TextColumn) frame.column(1), row);
        if (frame.arity() > 2) {
            escape.point((TextColumn) frame.column(2), row);
        }
        if (pattern == null || !text.sameBytes(patternText.slice()) || !escape.sameBytes(escapeText.slice())) {
            pattern = new LikePattern(folded(text), escape);
            patternText.clear();
            patternText.append(text);
            escapeText.clear();
            escapeText.append(escape);
        }
        return pattern;
    }

    private Slice folded(Slice original) {
        if (!anyCase) {
            return original;
        }
        lowered.clear();
        Strings.changeCase(original, false, lowered);
        return lowered.slice();
    }
}
