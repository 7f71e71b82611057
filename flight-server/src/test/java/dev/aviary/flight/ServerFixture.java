package dev.aviary.flight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.coordinator.session.Sessions;
import dev.aviary.coordinator.session.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flight.CallOption;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStatusCode;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.util.Text;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** A server over a fake engine and a logged-in client, for each test. Closing them fails if Arrow memory is held. */
@Timeout(60)
abstract class ServerFixture {
    static final String USER = "admin";
    static final String PASSWORD = "pass:wörd";

    final FakeEngine engine = new FakeEngine();
    final Sessions sessions = new Sessions(
            (user, password) -> user.equals(USER) && password.equals(PASSWORD) ? USER : null, engine, Settings.DEFAULT);
    final BufferAllocator allocator = new RootAllocator();

    FlightSqlServer server;
    FlightClient flight;
    FlightSqlClient client;
    CallOption token;

    Duration stallLimit() {
        return Duration.ofMinutes(1);
    }

    @BeforeEach
    void start() {
        server = FlightSqlServer.start(sessions, "127.0.0.1", 0, Duration.ofSeconds(2), stallLimit());
        flight = FlightClient.builder(allocator, Location.forGrpcInsecure("127.0.0.1", server.port()))
                .build();
        client = new FlightSqlClient(flight);
        token = flight.authenticateBasicToken(USER, PASSWORD).orElseThrow();
    }

    @AfterEach
    void stop() throws Exception {
        client.close();
        server.close();
        allocator.close();
    }

    FlightStream open(FlightInfo info) {
        return client.getStream(info.getEndpoints().getFirst().getTicket(), token);
    }

    /** The rows as Arrow gives them, with text as strings. */
    List<List<Object>> rows(FlightInfo info) throws Exception {
        List<List<Object>> rows = new ArrayList<>();
        try (FlightStream stream = open(info)) {
            while (stream.next()) {
                for (int row = 0; row < stream.getRoot().getRowCount(); row++) {
                    List<Object> values = new ArrayList<>();
                    for (var vector : stream.getRoot().getFieldVectors()) {
                        Object value = vector.getObject(row);
                        values.add(value instanceof Text text ? text.toString() : value);
                    }
                    rows.add(values);
                }
            }
            assertThat(stream.getSchema()).isEqualTo(info.getSchemaOptional().orElseThrow());
        }
        return rows;
    }

    static FlightRuntimeException assertFails(FlightStatusCode code, String message, ThrowingCallable call) {
        FlightRuntimeException failure = assertThatThrownBy(call)
                .hasMessageContaining(message)
                .asInstanceOf(InstanceOfAssertFactories.type(FlightRuntimeException.class))
                .actual();
        assertThat(failure.status().code()).isEqualTo(code);
        return failure;
    }
}
