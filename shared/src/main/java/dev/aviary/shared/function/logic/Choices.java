package dev.aviary.shared.function.logic;

import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.DictionaryColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.TextColumn;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.kernel.Frame;
import dev.aviary.shared.function.kernel.Kernel;
import dev.aviary.shared.function.kernel.Mask;
import dev.aviary.shared.function.kernel.Nulls;
import dev.aviary.shared.function.kernel.TextInterner;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Lane;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Kernels that give, for each row, one of their arguments. */
final class Choices {
    private Choices() {}

    static Kernel caseWhen(Expr.Call call) {
        List<Expr> results = results(call.arguments());
        if (call.type().lane() == Lane.BYTES && results.stream().allMatch(Expr.Literal.class::isInstance)) {
            return labels(results, call.type());
        }
        Branches branches = new Branches();
        Blend<?> blend = Blend.of(call.type());
        Branch take = (frame, argument, rows) -> blend.take(frame.guarded(argument, rows), rows);
        return frame -> {
            blend.start(frame.rows());
            branches.visit(frame, take);
            return blend.finish();
        };
    }

    /** The results among a CASE's arguments, with the ELSE last. */
    static List<Expr> results(List<Expr> arguments) {
        return IntStream.range(0, arguments.size())
                .filter(i -> i % 2 == 1 || i == arguments.size() - 1)
                .mapToObj(arguments::get)
                .toList();
    }

    static Kernel coalesce(Expr.Call call) {
        Mask open = new Mask();
        Mask taken = new Mask();
        Blend<?> blend = Blend.of(call.type());
        return frame -> {
            Column value = frame.column(0);
            if (!value.hasNulls()) {
                return value;
            }
            blend.start(frame.rows());
            open.copyFrom(frame.wanted());
            for (int next = 1; next < frame.arity(); next++) {
                open.takeWhereNotNull(value, taken);
                blend.take(value, taken);
                if (open.isEmpty()) {
                    return blend.finish();
                }
                value = frame.guarded(next, open);
            }
            blend.take(value, open);
            return blend.finish();
        };
    }

    /** The greatest or least argument that is not NULL: each in turn replaces the best so far where it beats it. */
    static Kernel extreme(Comparison beats, Expr.Call call) {
        Comparer comparer = new Comparer(call.type());
        LongColumn better = new LongColumn();
        Mask kept = new Mask();
        Mask replaced = new Mask();
        List<Blend<?>> blends = List.of(Blend.of(call.type()), Blend.of(call.type()));
        return frame -> {
            Column best = frame.column(0);
            for (int i = 1; i < frame.arity(); i++) {
                Column next = frame.column(i);
                better.reset(frame.rows());
                comparer.compare(beats, next, best, better);
                Nulls.fill(best, better.values(), 1);
                Nulls.fill(next, better.values(), 0);
                kept.copyFrom(frame.wanted());
                kept.takeWhere(better, true, replaced);
                Blend<?> blend = blends.get(i % 2);
                blend.start(frame.rows());
                blend.take(best, kept);
                blend.take(next, replaced);
                best = blend.finish();
            }
            return best;
        };
    }

    /** A CASE of text literals chooses codes in a dictionary of them, which grouping can use as they are. */
    private static Kernel labels(List<Expr> results, DataType type) {
        Column literals = Column.of(type);
        results.forEach(result -> Cells.append(literals, ((Expr.Literal) result).value()));
        TextInterner texts = new TextInterner();
        LongColumn codeOfBranch = new LongColumn();
        texts.addAll((TextColumn) literals, codeOfBranch);
        LongColumn codes = new LongColumn();
        LongColumn everyNull = new LongColumn();
        Branch take = (frame, argument, rows) -> {
            long code = codeOfBranch.get(argument / 2);
            long[] flags = rows.flags();
            long[] out = codes.values();
            for (int row = 0, count = frame.rows(); row < count; row++) {
                out[row] |= code & -flags[row];
            }
            if (codeOfBranch.isNull(argument / 2)) {
                everyNull.reset(frame.rows());
                Bits.setFirst(everyNull.writableNullBits(), frame.rows());
                rows.copyNulls(everyNull.nullBits(), codes);
            }
        };
        Branches branches = new Branches();
        DictionaryColumn result = new DictionaryColumn();
        return frame -> {
            Arrays.fill(codes.reset(frame.rows()), 0, frame.rows(), 0);
            branches.visit(frame, take);
            return texts.decode(codes, result);
        };
    }

    private interface Branch {
        void take(Frame frame, int argument, Mask rows);
    }

    /** Shares a CASE's rows out among its results. A result that no row takes is not evaluated. */
    private static final class Branches {
        private final Mask open = new Mask();
        private final Mask taken = new Mask();

        void visit(Frame frame, Branch branch) {
            open.copyFrom(frame.wanted());
            int otherwise = frame.arity() - 1;
            for (int condition = 0; condition < otherwise && !open.isEmpty(); condition += 2) {
                open.takeWhere((LongColumn) frame.guarded(condition, open), true, taken);
                if (!taken.isEmpty()) {
                    branch.take(frame, condition + 1, taken);
                }
            }
            if (!open.isEmpty()) {
                branch.take(frame, otherwise, open);
            }
        }
    }
}
