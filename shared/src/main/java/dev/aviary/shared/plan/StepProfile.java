package dev.aviary.shared.plan;

import java.util.Map;

/**
 * What one step of a fragment did.
 *
 * @param step its place in a walk of the fragment that takes each step before its inputs
 */
public record StepProfile(int fragment, int step, Map<Counter, Long> counters) {
    public enum Counter {
        ROWS,
        /** Time in the step and its inputs, summed over threads. */
        NANOS,
        ROWS_SCANNED,
        ROW_GROUPS_SCANNED,
        ROW_GROUPS_SKIPPED,
        CHUNKS_DECODED
    }
}
