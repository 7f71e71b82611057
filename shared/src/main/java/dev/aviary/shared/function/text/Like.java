package dev.aviary.shared.function.text;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.kernel.Row;
import dev.aviary.shared.function.kernel.Slice;
import dev.aviary.shared.function.kernel.TextBuffer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** LIKE and ILIKE for a row. The pattern is prepared again only when it differs from the last row's. */
final class Like implements Predicate<Row> {
    private final boolean anyCase;
    private final boolean fixedPattern;
    private final Slice noEscape = new Slice();
    private final TextBuffer patternText = new TextBuffer();
    private final TextBuffer escapeText = new TextBuffer();
    private final TextBuffer lowered = new TextBuffer();
    private @Nullable LikePattern pattern;

    Like(Expr.Call call, boolean anyCase) {
        this.anyCase = anyCase;
        this.fixedPattern = call.arguments().stream().skip(1).allMatch(Expr.Literal.class::isInstance);
    }

    @Override
    public boolean test(Row row) {
        LikePattern current = fixedPattern && pattern != null
                ? pattern
                : prepare(row.text(1), row.arity() > 2 ? row.text(2) : noEscape);
        return current.matches(folded(row.text(0)));
    }

    private LikePattern prepare(Slice text, Slice escape) {
        if (pattern == null || !text.sameBytes(patternText.slice()) || !escape.sameBytes(escapeText.slice())) {
            pattern = new LikePattern(folded(text), escape);
            patternText.clear();
            patternText.append(text);
            escapeText.clear();
            escapeText.append(escape);
        }
        return pattern;
    }

    private Slice folded(Slice text) {
        if (!anyCase) {
            return text;
        }
        lowered.clear();
        Strings.changeCase(text, false, lowered);
        return lowered.slice();
    }
}
