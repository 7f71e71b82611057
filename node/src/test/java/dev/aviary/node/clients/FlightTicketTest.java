package dev.aviary.node.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.coordinator.session.Accounts;
import dev.aviary.node.NodeConfig;
import dev.aviary.node.TestNode;
import org.apache.arrow.flight.CallOption;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.Test;

/** What happens between GetFlightInfo and DoGet, which drivers do in one go. */
class FlightTicketTest extends JdbcFixture {
    @Test
    void aTicketOutlivesItsTableButNotItsColumns() throws Exception {
        update("CREATE TABLE t AS SELECT 1 AS n");
        try (BufferAllocator allocator = new RootAllocator();
                FlightClient flight = FlightClient.builder(
                                allocator, Location.forGrpcInsecure(NodeConfig.LOOPBACK, node.flightPort()))
                        .build()) {
            CallOption token = flight.authenticateBasicToken(Accounts.ADMIN, TestNode.PASSWORD)
                    .orElseThrow();
            FlightInfo info = new FlightSqlClient(flight).execute("SELECT * FROM " + database + ".t", token);

            update("CREATE OR REPLACE TABLE t AS SELECT 2 AS n");
            assertThat(firstValue(flight, info, token)).isEqualTo(2);

            update("CREATE OR REPLACE TABLE t AS SELECT 'two' AS n");
            assertFails(() -> firstValue(flight, info, token), "columns changed");
        }
    }

    private static Object firstValue(FlightClient flight, FlightInfo info, CallOption token) throws Exception {
        try (FlightStream stream =
                flight.getStream(info.getEndpoints().getFirst().getTicket(), token)) {
            stream.next();
            return stream.getRoot().getVector(0).getObject(0);
        }
    }
}
