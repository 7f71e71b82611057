package dev.aviary.coordinator.session;

import java.time.ZoneId;

/** What {@code SET} changes. */
public record Settings(
        ZoneId timeZone,
        boolean useAnalyticalViews,
        int maxPartitionsPerRefreshInsert,
        int numberOfInsertsForRefresh,
        boolean refreshRestartability) {
    public static final Settings DEFAULT = new Settings(ZoneId.of("UTC"), true, 20, 10, true);
}
