package dev.aviary.shared.catalog;

import org.jspecify.annotations.Nullable;

/**
 * How a view's refreshes last ended.
 *
 * @param succeededAtMillis when the last good refresh ended; null if none has
 * @param baseCommits the base table's {@link Table#commits()} at that refresh's snapshot
 * @param error why the latest refresh failed; null if it did not
 */
public record RefreshOutcome(
        @Nullable Long succeededAtMillis,
        long baseCommits,
        @Nullable String error) {}
