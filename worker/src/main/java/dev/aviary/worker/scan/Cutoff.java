package dev.aviary.worker.scan;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.plan.SortKey;
import dev.aviary.worker.filter.RangeFilter;
import dev.aviary.worker.filter.Selection;
import java.util.concurrent.atomic.AtomicLong;

/**
 * How good a value of one long-lane column must be to matter to a top-N above the scan. The top-N tightens it as it
 * finds better rows, and the scan drops what falls short.
 */
public final class Cutoff {
    private final Expr.ColumnRef column;
    private final boolean descending;
    private final boolean nullsFirst;
    private final AtomicLong worst;
    private volatile boolean known;

    public Cutoff(Expr.ColumnRef column, SortKey order) {
        this.column = column;
        descending = order.descending();
        nullsFirst = order.nullsFirst();
        worst = new AtomicLong(descending ? Long.MIN_VALUE : Long.MAX_VALUE);
    }

    /** Says that enough rows are known whose value is this or better. */
    public void tighten(long value) {
        worst.accumulateAndGet(value, descending ? Math::max : Math::min);
        known = true;
    }

    boolean descending() {
        return descending;
    }

    void apply(RowGroup rowGroup, Selection selection) {
        if (known) {
            long low = descending ? worst.get() : Long.MIN_VALUE;
            long high = descending ? Long.MAX_VALUE : worst.get();
            RangeFilter.keep(rowGroup.chunk(column), low, high, nullsFirst, selection);
        }
    }
}
