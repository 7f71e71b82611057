package dev.aviary.shared.function.logic;

import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.kernel.Frame;
import dev.aviary.shared.function.kernel.Kernel;
import dev.aviary.shared.function.kernel.LiteralNode;
import dev.aviary.shared.function.kernel.Mask;
import dev.aviary.shared.function.kernel.Node;
import dev.aviary.shared.function.kernel.Nulls;
import dev.aviary.shared.function.kernel.Range;
import dev.aviary.shared.type.DataType;

/** Kernels of the simple conditions. */
final class Predicates {
    private Predicates() {}

    static Kernel compare(Comparison comparison, Expr.Call call) {
        Comparer comparer = new Comparer(call.argument(0).type());
        if (call.argument(1) instanceof Expr.Literal(Double number, DataType _)) {
            // The literal's key is found once, and then compared as any long is.

            Node keys = new LiteralNode(new Expr.Literal(Comparer.key(number), DataType.BIGINT));
            return frame -> comparer.compare(comparison, frame.column(0), frame.evaluate(keys), frame.longResult());
        }
        return frame -> comparer.compare(comparison, frame.column(0), frame.column(1), frame.longResult());
    }

    /** Equality or its opposite, where NULL equals NULL and nothing else. */
    static Kernel distinct(boolean distinct, Expr.Call call) {
        Comparer comparer = new Comparer(call.argument(0).type());
        Comparison comparison = distinct ? Comparison.NOT_EQUAL : Comparison.EQUAL;
        return frame -> {
            Column left = frame.column(0);
            Column right = frame.column(1);
            LongColumn result = comparer.compare(comparison, left, right, frame.blankLongResult());
            if (!left.hasNulls() && !right.hasNulls()) {
                return result;
            }
            for (int row = 0; row < frame.rows(); row++) {
                if (left.isNull(row) || right.isNull(row)) {
                    result.values()[row] = (left.isNull(row) != right.isNull(row)) == distinct ? 1 : 0;
                }
            }
            return Range.BOOLEAN.bound(result);
        };
    }

    static Kernel isNull(boolean wantNull) {
        long whenNull = wantNull ? 1 : 0;
        return frame -> {
            Column input = frame.column(0);
            LongColumn result = Range.fill(frame.blankLongResult(), whenNull ^ 1);
            Nulls.fill(input, result.values(), whenNull);
            return input.hasNulls() ? Range.BOOLEAN.bound(result) : result;
        };
    }

    static Column not(Frame frame) {
        LongColumn result = frame.longResult();
        Range range = Range.known(frame.longs(0)).intersect(Range.BOOLEAN);
        flip(frame.longs(0).values(), 1, result);
        return new Range(1 - range.max(), 1 - range.min()).bound(result);
    }

    /** AND, which FALSE decides, or OR, which TRUE does. A term is wanted only for the rows that are still open. */
    static Kernel connective(boolean decisive) {
        Mask open = new Mask();
        Mask decided = new Mask();
        LongColumn unknown = new LongColumn();
        return frame -> {
            open.copyFrom(frame.wanted());
            unknown.reset(frame.rows());
            for (int i = 0; i < frame.arity() && !open.isEmpty(); i++) {
                LongColumn term = (LongColumn) frame.guarded(i, open);
                open.takeWhere(term, decisive, decided);
                unknown.addNulls(term);
            }
            LongColumn result = frame.blankLongResult();
            flip(open.flags(), decisive ? 1 : 0, result);
            if (unknown.hasNulls()) {
                open.copyNulls(unknown.nullBits(), result);
            }
            return Range.BOOLEAN.bound(result);
        };
    }

    private static void flip(long[] in, long bit, LongColumn result) {
        long[] out = result.values();
        for (int row = 0, rows = result.size(); row < rows; row++) {
            out[row] = in[row] ^ bit;
        }
    }
}
