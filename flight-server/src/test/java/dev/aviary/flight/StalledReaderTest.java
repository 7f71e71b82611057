package dev.aviary.flight;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.coordinator.session.Signature;
import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.time.Duration;
import java.util.List;
import org.apache.arrow.flight.FlightStatusCode;
import org.apache.arrow.flight.FlightStream;
import org.junit.jupiter.api.Test;

class StalledReaderTest extends ServerFixture {
    @Override
    Duration stallLimit() {
        return Duration.ofSeconds(1);
    }

    @Test
    void aClientThatStopsReadingLosesItsQueryAndIsToldWhy() throws Exception {
        Batch batch = new Batch(Batch.MAX_ROWS, new Column[] {Cells.repeat(1L, DataType.BIGINT, Batch.MAX_ROWS)});
        engine.onRead("endless", new Signature(List.of(new Field("x", DataType.BIGINT)), List.of()), _ -> () -> batch);
        try (FlightStream stream = open(client.execute("endless", token))) {
            engine.readsClosed.acquire();

            assertFails(FlightStatusCode.RESOURCE_EXHAUSTED, "read none of its result", () -> {
                while (stream.next()) {
                    assertThat(stream.getRoot().getRowCount()).isPositive();
                }
            });
        }
        assertThat(server.arrowBytes()).isZero();
    }
}
