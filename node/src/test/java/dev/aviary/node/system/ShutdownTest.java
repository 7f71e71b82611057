package dev.aviary.node.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A node that is stopped in good order. */
class ShutdownTest extends SystemFixture {
    @BeforeEach
    void createView() throws IOException {
        lake.writeSales("day=1/0.parquet", 100, 1);
        declare("sales");
        aviary.run("CREATE ANALYTICAL VIEW v REFRESH MANUAL AS SELECT sum(qty) FROM sales");
    }

    @Test
    void aRefreshThatItCutsShortResumesAtTheNextStart() throws Exception {
        GatedFiles.Gate gate = files.hold("day=1/");
        Client refresher = connect();
        Thread.startVirtualThread(() -> assertThatThrownBy(() -> refresher.refresh("v")));
        gate.awaitReached();

        restart(gate::close);

        awaitState("v", "FRESH");
    }

    @Test
    void workersThatHaveStoppedTakeNoMoreWork() {
        workers().close();

        assertFails("SELECT sum(qty) FROM sales", "shutting down");
        assertFails("REFRESH ANALYTICAL VIEW v", "shutting down");
        assertThat(warehouseFiles("views")).isEmpty();
    }
}
