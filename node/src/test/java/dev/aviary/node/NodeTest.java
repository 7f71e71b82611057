package dev.aviary.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.coordinator.session.Settings;
import dev.aviary.worker.WorkerConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodeTest {
    @Test
    void aPortInUseIsNamedAndTheFolderIsLetGo(@TempDir Path data) throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.ofLiteral(NodeConfig.LOOPBACK))) {
            int port = taken.getLocalPort();
            for (NodeConfig config : List.of(config(data, 0, port), config(data, port, 0))) {
                assertThatThrownBy(() -> Node.start(config))
                        .hasMessageContaining(":" + port)
                        .hasMessageContaining("in use");
            }
        }
        Node.start(config(data, 0, 0)).close();
    }

    @Test
    void theHeapIsSharedBetweenCacheAndQueries() {
        assertThat(NodeConfig.workersFor(1000, null))
                .extracting(WorkerConfig::cacheBytes, WorkerConfig::queryBytes)
                .containsExactly(500L, 300L);
        assertThat(NodeConfig.workersFor(1000, 10L).cacheBytes()).isEqualTo(10);
        assertThatThrownBy(() -> NodeConfig.workersFor(1000, 900L)).hasMessageContaining("--cache");
    }

    private static NodeConfig config(Path data, int flightPort, int httpPort) {
        return NodeConfig.of(
                data,
                NodeConfig.LOOPBACK,
                flightPort,
                httpPort,
                null,
                Settings.DEFAULT,
                NodeConfig.workersFor(64 << 20, null));
    }
}
