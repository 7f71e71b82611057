package dev.aviary.shared.catalog;

/**
 * When and how a view is refreshed in the background.
 *
 * @param manual refresh only when asked
 * @param intervalMillis how long the view may stay behind
 * @param commitsPerRefresh how many commits to the base table start a refresh sooner
 */
public record RefreshPolicy(
        boolean manual, long intervalMillis, int commitsPerRefresh, int partitionsPerBatch, boolean restartable) {}
