package dev.aviary.worker.aggregate;

import dev.aviary.worker.run.Thresholds;

/** How much an aggregation may spend up front, given how many rows it expects and how much memory is to spare. */
record Sizing(Thresholds thresholds, long expectedRows, long spareBytes) {
    /** Clearing an array costs far less for each slot than hashing does for each row. */
    long arraySlots() {
        return Math.min(thresholds.arraySlots(), 4096 + Math.min(4 * expectedRows, spareBytes / 4 / Integer.BYTES));
    }

    long bitmapBytes(long rowsSeen) {
        return 4096 + Math.min(Math.min(16 << 20, 16 * expectedRows) + 8 * rowsSeen, spareBytes / 4);
    }
}
