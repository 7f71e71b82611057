package dev.aviary.coordinator.refresh;

import dev.aviary.coordinator.catalog.VersionedJson;
import java.util.Map;

/** Stores the scheduler's events and snapshots. */
public final class RefreshSerializer extends VersionedJson {
    public RefreshSerializer() {
        super(
                7003,
                Map.of(
                        "refresh-requested", RefreshEvent.Requested.class,
                        "refresh-ended", RefreshEvent.Ended.class,
                        "open-refreshes", OpenRequests.class));
    }
}
