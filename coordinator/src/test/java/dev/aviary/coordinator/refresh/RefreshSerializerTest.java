package dev.aviary.coordinator.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Journals outlive builds, so this text may change only with the format version. */
class RefreshSerializerTest {
    private static final RefreshRequest REQUEST = new RefreshRequest("r", 7, true, false, 20, true);
    private static final String STORED = """
            {"id":"r","viewId":7,"full":true,"explicit":false,"partitionsPerBatch":20,"restartable":true}""";

    private final RefreshSerializer serializer = new RefreshSerializer();

    @Test
    void eventsAndSnapshotsKeepTheirStoredForm() {
        assertStored(new RefreshEvent.Requested(REQUEST), "refresh-requested/1", "{\"request\":" + STORED + "}");
        assertStored(new RefreshEvent.Ended("r"), "refresh-ended/1", "{\"requestId\":\"r\"}");
        assertStored(new OpenRequests(List.of(REQUEST)), "open-refreshes/1", "{\"requests\":[" + STORED + "]}");
    }

    private void assertStored(Object value, String manifest, String json) {
        assertThat(serializer.manifest(value)).isEqualTo(manifest);
        assertThat(serializer.toBinary(value)).asString(StandardCharsets.UTF_8).isEqualTo(json);
        assertThat(serializer.fromBinary(json.getBytes(StandardCharsets.UTF_8), manifest))
                .isEqualTo(value);
    }
}
