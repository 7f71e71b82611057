package dev.aviary.node.shell;

import dev.aviary.coordinator.session.Setting;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import io.grpc.Context;
import java.io.IOException;
import java.net.URI;
import java.time.ZoneId;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.flight.CallOption;
import org.apache.arrow.flight.CallOptions;
import org.apache.arrow.flight.CloseSessionRequest;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.GetSessionOptionsRequest;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.NoOpSessionOptionValueVisitor;
import org.apache.arrow.flight.SessionOptionValue;
import org.apache.arrow.flight.grpc.CredentialCallOption;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.memory.RootAllocator;
import org.jspecify.annotations.Nullable;

/** One session with a server, over Flight SQL. It runs one statement at a time, which any thread may cancel. */
public final class SqlClient implements AutoCloseable {
    private static final CallOption GOODBYE_LIMIT = CallOptions.timeout(2, TimeUnit.SECONDS);

    private final URI address;
    private final FlightSqlClient flight;
    private final CredentialCallOption token;

    /** Every call of the running statement is made in this context, so cancelling it ends them all. */
    private volatile Context.CancellableContext calls = Context.ROOT.withCancellation();

    private SqlClient(URI address, FlightSqlClient flight, CredentialCallOption token) {
        this.address = address;
        this.flight = flight;
        this.token = token;
    }

    public static SqlClient connect(URI address, String user, String password) {
        FlightClient client =
                FlightClient.builder(new RootAllocator(), new Location(address)).build();
        try {
            return new SqlClient(
                    address,
                    new FlightSqlClient(client),
                    client.authenticateBasicToken(user, password).orElseThrow());
        } catch (FlightRuntimeException e) {
            throw failure(address, e);
        }
    }

    /**
     * Runs a statement and hands its result to a reader. What the reader leaves unread is cancelled.
     *
     * @throws AviaryException with the server's message
     */
    public <T> T run(String sql, Result.Reader<T> reader) throws IOException {
        Context.CancellableContext context = Context.ROOT.withCancellation();
        calls = context;
        Context before = context.attach();
        FlightStream stream = null;
        try {
            FlightInfo info = flight.execute(sql, token);
            stream = flight.getStream(info.getEndpoints().getFirst().getTicket(), token);
            return reader.read(new Result(stream, info.getRecords(), this::zone));
        } catch (FlightRuntimeException e) {
            throw context.isCancelled()
                    ? new AviaryException(ErrorCode.CANCELLED, "The statement was cancelled")
                    : failure(address, e);
        } finally {
            context.detachAndCancel(before, null);
            closeQuietly(stream);
        }
    }

    public void cancel() {
        calls.cancel(null);
    }

    /** The session's current database. */
    String database() {
        return option("schema");
    }

    @Override
    public void close() {
        closeQuietly(() -> flight.closeSession(new CloseSessionRequest(), token, GOODBYE_LIMIT));
        closeQuietly(flight);
    }

    private ZoneId zone() {
        return ZoneId.of(option(Setting.TIME_ZONE.sqlName()));
    }

    private String option(String name) {
        try {
            SessionOptionValue value = flight.getSessionOptions(new GetSessionOptionsRequest(), token)
                    .getSessionOptions()
                    .get(name);
            return Objects.requireNonNull(value).acceptVisitor(new NoOpSessionOptionValueVisitor<String>() {
                @Override
                public String visit(String text) {
                    return text;
                }
            });
        } catch (FlightRuntimeException e) {
            throw failure(address, e);
        }
    }

    /** The server names a SQLSTATE in each of its own errors. Any other comes from the connection. */
    private static AviaryException failure(URI address, FlightRuntimeException e) {
        String state =
                e.status().metadata() == null ? null : e.status().metadata().get("sqlstate");
        for (ErrorCode code : ErrorCode.values()) {
            if (code.sqlState().equals(state)) {
                return new AviaryException(code, e.status().description(), e);
            }
        }
        Throwable cause = e;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        return new AviaryException(
                ErrorCode.UNAVAILABLE, "No answer from the server at " + address + ": " + cause.getMessage(), e);
    }

    private static void closeQuietly(@Nullable AutoCloseable resource) {
        try {
            if (resource != null) {
                resource.close();
            }
        } catch (Exception _) {
            // A cancelled stream or a lost connection fails again on closing, and the user has been told once.
        }
    }
}
