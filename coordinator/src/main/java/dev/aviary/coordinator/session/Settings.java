package dev.aviary.coordinator.session;

import java.time.ZoneId;
import java.util.Map;

/** What {@code SET} changes. {@link Setting} gives each its name and checks its values. */
public record Settings(
        ZoneId timeZone,
        boolean useAnalyticalViews,
        int maxPartitionsPerRefreshInsert,
        int numberOfInsertsForRefresh,
        boolean refreshRestartability) {

    public static final Settings DEFAULT = new Settings(ZoneId.of("UTC"), true, 20, 10, true);

    /**
     * These settings with some replaced, given by name and as text.
     *
     * @throws dev.aviary.shared.error.AviaryException for an unknown name, or a value that does not fit
     */
    public Settings with(Map<String, String> values) {
        Settings changed = this;
        for (Map.Entry<String, String> entry : values.entrySet()) {
            changed = Setting.named(entry.getKey()).set(changed, entry.getValue());
        }
        return changed;
    }
}
