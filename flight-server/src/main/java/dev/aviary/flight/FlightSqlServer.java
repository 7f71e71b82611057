package dev.aviary.flight;

import dev.aviary.coordinator.session.Sessions;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import io.grpc.netty.NettyServerBuilder;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.arrow.flight.FlightServer;
import org.apache.arrow.flight.Location;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running Flight SQL server. */
public final class FlightSqlServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FlightSqlServer.class);

    private static final long MAX_ARROW_BYTES = 512L << 20;

    /** JDBC sends a whole batch of parameter rows as one message. */
    private static final int MAX_INBOUND_MESSAGE_BYTES = 128 << 20;

    private static final int MAX_HEADER_BYTES = 64 << 10;

    /** How much of a result may wait for a slow client before its query is paused. */
    private static final int MAX_UNSENT_BYTES = 4 << 20;

    /** A client that vanishes is noticed by a ping, which ends its queries. */
    private static final Duration PING_INTERVAL = Duration.ofMinutes(2);

    /** An upload names its command in its first message, and some clients send none for an empty table. */
    private static final Duration UPLOAD_START_LIMIT = Duration.ofSeconds(10);

    /** How long a client that is still connected may leave a result unread. */
    private static final Duration STALL_LIMIT = Duration.ofMinutes(15);

    private static final Duration STOP_LIMIT = Duration.ofSeconds(10);

    private final BufferAllocator allocator = new RootAllocator(MAX_ARROW_BYTES);

    /** Platform threads, so that a cancel gets through while queries keep every carrier of virtual threads busy. */
    private final ExecutorService calls = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("flight-", 0).daemon().factory());

    private final FlightServer server;

    private FlightSqlServer(Sessions sessions, Location location, Duration uploadStartLimit, Duration stallLimit) {
        Consumer<NettyServerBuilder> transport =
                netty -> netty.keepAliveTime(PING_INTERVAL.toSeconds(), TimeUnit.SECONDS);
        server = FlightServer.builder(
                        allocator,
                        location,
                        new GuardedProducer(new StatementProducer(sessions, allocator, stallLimit), uploadStartLimit))
                .middleware(Login.KEY, (call, headers, _) -> Login.check(sessions, call.method(), headers))
                .executor(calls)
                .maxInboundMessageSize(MAX_INBOUND_MESSAGE_BYTES)
                .setMaxHeaderListSize(MAX_HEADER_BYTES)
                .backpressureThreshold(MAX_UNSENT_BYTES)
                .transportHint("grpc.builderConsumer", transport)
                .build();
    }

    /**
     * @param port 0 for any free one
     * @throws AviaryException if the address cannot be bound
     */
    public static FlightSqlServer start(Sessions sessions, String host, int port) {
        return start(sessions, host, port, UPLOAD_START_LIMIT, STALL_LIMIT);
    }

    static FlightSqlServer start(
            Sessions sessions, String host, int port, Duration uploadStartLimit, Duration stallLimit) {
        FlightSqlServer started =
                new FlightSqlServer(sessions, Location.forGrpcInsecure(host, port), uploadStartLimit, stallLimit);
        try {
            started.server.start();
            return started;
        } catch (IOException e) {
            started.close();
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            String reason = Objects.requireNonNullElse(cause.getMessage(), "the host is unknown");
            throw new AviaryException(
                    ErrorCode.IO_ERROR, "Cannot listen on %s:%d: %s".formatted(host, port, reason), e);
        }
    }

    public int port() {
        return server.getPort();
    }

    /** The Arrow memory in use, which is none between calls. */
    long arrowBytes() {
        return allocator.getAllocatedMemory();
    }

    /** Takes no more calls, gives those under way three seconds, and cancels the rest. */
    @Override
    public void close() {
        try {
            server.close();
            calls.shutdown();
            if (calls.awaitTermination(STOP_LIMIT.toSeconds(), TimeUnit.SECONDS)) {
                allocator.close();
            } else {
                LOG.warn("Some Flight calls did not stop when they were cancelled");
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
