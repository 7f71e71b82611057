package dev.aviary.worker.aggregate;

import dev.aviary.worker.run.Thresholds;

/** How much an aggregation may spend up front, given how many rows it expects. */
record Sizing(Thresholds thresholds, long expectedRows) {
    /** Clearing an array costs far less for each slot than hashing does for each row. */
    long arraySlots() {
        return Math.min(thresholds.arraySlots(), 4096 + 4 * expectedRows);
    }

    long bitmapBytes(long rowsSeen) {
        return Math.min(16 << 20, 4096 + 16 * expectedRows) + 8 * rowsSeen;
    }
}
