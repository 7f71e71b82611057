package dev.aviary.worker.scan;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A file, part of one, or a block of states: row groups that threads claim one by one. */
abstract class Piece {
    private final AtomicInteger claimed = new AtomicInteger();

    /** Null once all are claimed. */
    final @Nullable RowGroup claim(boolean backwards) {
        int index = claimed.getAndIncrement();
        int count = rowGroups();
        return index < count ? rowGroup(backwards ? count - 1 - index : index) : null;
    }

    abstract long estimatedRows();

    abstract int rowGroups();

    abstract RowGroup rowGroup(int index);
}
