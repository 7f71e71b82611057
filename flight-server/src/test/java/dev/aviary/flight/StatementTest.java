package dev.aviary.flight;

import static org.apache.arrow.flight.FlightStatusCode.INTERNAL;
import static org.apache.arrow.flight.FlightStatusCode.INVALID_ARGUMENT;
import static org.apache.arrow.flight.FlightStatusCode.TIMED_OUT;
import static org.apache.arrow.flight.FlightStatusCode.UNIMPLEMENTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.aviary.coordinator.session.Outcome;
import dev.aviary.coordinator.session.Rows;
import dev.aviary.coordinator.session.Signature;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.type.Blob;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import dev.aviary.shared.type.Interval;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.flight.CallOptions;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementIngest.TableDefinitionOptions;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.PeriodDuration;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;

class StatementTest extends ServerFixture {
    private static final List<Field> COUNT = List.of(new Field("n", DataType.BIGINT));

    /** A type, a value as the engine holds it, and the same as Arrow gives it. */
    private record Sample(DataType type, Object held, Object inArrow) {}

    private static final List<Sample> SAMPLES = List.of(
            new Sample(DataType.NULL, null, null),
            new Sample(DataType.BOOLEAN, true, true),
            new Sample(DataType.TINYINT, -128L, (byte) -128),
            new Sample(DataType.SMALLINT, -300L, (short) -300),
            new Sample(DataType.INTEGER, -70_000L, -70_000),
            new Sample(DataType.BIGINT, Long.MIN_VALUE, Long.MIN_VALUE),
            new Sample(DataType.decimal(5, 2), new BigDecimal("-1.25"), new BigDecimal("-1.25")),
            new Sample(
                    DataType.decimal(38, 0),
                    new BigDecimal("-" + "9".repeat(38)),
                    new BigDecimal("-" + "9".repeat(38))),
            new Sample(DataType.FLOAT, 1.5, 1.5f),
            new Sample(DataType.DOUBLE, Double.NaN, Double.NaN),
            new Sample(DataType.VARCHAR, "naïve", "naïve"),
            new Sample(DataType.BLOB, new Blob("00ff"), new byte[] {0, -1}),
            new Sample(DataType.DATE, -1L, -1),
            new Sample(DataType.TIME, 1_000_001L, 1_000_001L),
            new Sample(DataType.TIMESTAMP, 1L, LocalDateTime.parse("1970-01-01T00:00:00.000001")),
            new Sample(DataType.TIMESTAMPTZ, -1L, -1L),
            new Sample(
                    DataType.INTERVAL,
                    new Interval(-1, 2, 3000),
                    new PeriodDuration(Period.of(0, -1, 2), Duration.ofMillis(3))));

    @Test
    void everyTypeGoesToTheClientAndComesBackAsAParameter() throws Exception {
        List<Field> fields =
                ParameterReader.fields(SAMPLES.stream().map(Sample::type).toList());
        List<Object> nulls = Collections.nCopies(fields.size(), null);
        Rows held = new Rows(fields, List.of(SAMPLES.stream().map(Sample::held).toList(), nulls));
        engine.onRead("all", new Signature(fields, List.of()), _ -> held.stream());
        engine.onWrite("write", new Signature(List.of(), Rows.types(fields)), _ -> Outcome.Count.NONE);

        List<List<Object>> rows = rows(client.execute("all", token));
        assertThat(rows.getFirst().toArray())
                .isEqualTo(SAMPLES.stream().map(Sample::inArrow).toArray());
        assertThat(rows.getLast()).isEqualTo(nulls);

        try (FlightStream stream = open(client.execute("all", token))) {
            stream.next();
            FlightSqlClient.PreparedStatement write = client.prepare("write", token);
            write.setParameters(stream.getRoot());
            write.execute(token);
        }
        assertThat(engine.writes.getFirst().values()).isEqualTo(held.values());
    }

    @Test
    void aReadRunsOnlyWhenItIsFetchedAndEveryCallGivesOneSchema() throws Exception {
        engine.onRead("echo", new Signature(COUNT, List.of(DataType.TINYINT)), Rows::stream);
        FlightSqlClient.PreparedStatement echo = client.prepare("echo", token);
        try (VectorSchemaRoot parameters = numbers(echo, 1)) {
            echo.setParameters(parameters);
            FlightInfo info = echo.execute(token);
            assertThat(info.getSchemaOptional()).contains(echo.getResultSetSchema());
            assertThat(echo.fetchSchema(token).getSchema()).isEqualTo(echo.getResultSetSchema());
            assertThat(info.getEndpoints().getFirst().getLocations()).isEmpty();
            assertThat(engine.readsStarted).hasValue(0);
            assertThat(rows(info)).containsExactly(List.of(0L));
        }
    }

    @Test
    void aWriteRunsOnceHoweverOftenItsReportIsFetched() throws Exception {
        Outcome report = new Outcome.Report(new Rows(COUNT, List.of(List.of(7L))));
        engine.onWrite("refresh", new Signature(COUNT, List.of()), _ -> report);
        FlightInfo info = client.prepare("refresh", token).execute(token);
        assertThat(engine.writes).hasSize(1);
        assertThat(rows(info)).isEqualTo(rows(info)).containsExactly(List.of(7L));
        assertThat(engine.writes).hasSize(1);
        assertThat(client.executeUpdate("refresh", token)).isZero();
    }

    @Test
    void aBatchOfParametersIsOneExecution() {
        engine.onWrite(
                "insert", new Signature(List.of(), List.of(DataType.INTEGER)), rows -> new Outcome.Count(rows.size()));
        FlightSqlClient.PreparedStatement insert = client.prepare("insert", token);
        assertThat(insert.executeUpdate(token)).as("an empty batch").isZero();
        try (VectorSchemaRoot parameters = numbers(insert, 10_000)) {
            insert.setParameters(parameters);
            assertThat(insert.executeUpdate(token)).isEqualTo(10_000);
        }
        assertThat(engine.writes).hasSize(1);
    }

    @Test
    void aWriteIsInterruptedWhenItsClientGivesUp() throws Exception {
        CountDownLatch stopped = new CountDownLatch(1);
        engine.onWrite("slow", Signature.EMPTY, _ -> {
            try {
                return AviaryException.await(new CompletableFuture<Outcome>());
            } finally {
                stopped.countDown();
            }
        });
        assertFails(TIMED_OUT, "", () -> client.execute("slow", token, CallOptions.timeout(1, TimeUnit.SECONDS)));
        if (!engine.writes.isEmpty()) {
            stopped.await();
        }
    }

    @Test
    void anErrorHasItsMessageAndSqlStateAndNothingElse() {
        FlightRuntimeException syntax = assertFails(INVALID_ARGUMENT, "", () -> client.prepare("é?", token));
        assertThat(syntax.status().description()).isEqualTo("Cannot parse é?");
        assertThat(syntax.status().metadata().get(Errors.SQLSTATE_TRAILER)).isEqualTo("42601");

        assertFails(INVALID_ARGUMENT, "é...", () -> client.prepare("é".repeat(100_000), token));

        engine.onWrite("bug", Signature.EMPTY, _ -> {
            throw new IllegalStateException("planted by the test");
        });
        assertFails(INTERNAL, "Internal error", () -> client.executeUpdate("bug", token));
    }

    @Test
    void refusesIngestAndPaths() {
        var target = new FlightSqlClient.ExecuteIngestOptions(
                "t", TableDefinitionOptions.getDefaultInstance(), null, null, null);
        try (VectorSchemaRoot rows = VectorSchemaRoot.create(ArrowSchemas.ofResult(COUNT), allocator)) {
            assertFails(UNIMPLEMENTED, "Bulk ingest", () -> client.executeIngest(rows, target, token));
        }
        assertFails(INVALID_ARGUMENT, "not paths", () -> flight.getInfo(FlightDescriptor.path("t"), token));
    }

    @Test
    void aDamagedHandleIsTheClientsError() {
        Rows row = new Rows(COUNT, List.of(List.of(7L)));
        ByteString whole = Handles.ticket(new Outcome.Read("query", COUNT, row));
        for (int length = 0; length < whole.size(); length++) {
            ByteString cut = whole.substring(0, length);
            assertThatThrownBy(() -> Handles.outcome(cut)).hasMessage("This ticket did not come from Aviary");
        }
        assertThatThrownBy(() -> Handles.prepared(whole)).isInstanceOf(AviaryException.class);
    }

    private VectorSchemaRoot numbers(FlightSqlClient.PreparedStatement statement, int count) {
        VectorSchemaRoot root = VectorSchemaRoot.create(statement.getParameterSchema(), allocator);
        for (int row = 0; row < count; row++) {
            ((BigIntVector) root.getVector(0)).setSafe(row, row);
        }
        root.setRowCount(count);
        return root;
    }
}
