package dev.aviary.shared.plan;

/**
 * The part of a plan that one worker runs.
 *
 * @param number counts from 1 within the query; the root, which merges the others, is 0
 * @param profiled whether to count rows and time for {@code EXPLAIN ANALYZE}
 */
public record Fragment(long snapshotVersion, int number, Plan plan, Share share, boolean profiled) {}
