package dev.aviary.worker.scan;

import dev.aviary.shared.expr.Expr;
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
    private final AtomicLong worst;

    public Cutoff(Expr.ColumnRef column, boolean descending) {
        this.column = column;
        this.descending = descending;
        worst = new AtomicLong(descending ? Long.MIN_VALUE : Long.MAX_VALUE);
    }

    /** Says that enough rows are known whose value is this or better. */
    public void tighten(long value) {
        worst.accumulateAndGet(value, descending ? Math::max : Math::min);
    }

    boolean descending() {
        return descending;
    }

    /** NULLs are left for the top-N to place. */
    void apply(RowGroup rowGroup, Selection selection) {
        long low = descending ? worst.get() : Long.MIN_VALUE;
        long high = descending ? Long.MAX_VALUE : worst.get();
        RangeFilter.keep(rowGroup.chunk(column), low, high, true, selection);
    }
}
