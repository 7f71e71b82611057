package dev.aviary.flight;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.coordinator.session.Signature;
import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightStatusCode;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.vector.BigIntVector;
import org.junit.jupiter.api.Test;

class StreamingTest extends ServerFixture {
    private static final int MIB = 1 << 20;

    @Test
    void smallBatchesAreGatheredAndKeepTheirOrderAndNulls() throws Exception {
        int batches = 3000;
        int size = 333;
        AtomicInteger made = new AtomicInteger();
        LongColumn column = new LongColumn();
        FlightInfo info = query(DataType.BIGINT, () -> {
            int first = made.getAndIncrement() * size;
            column.clear();
            for (int value = first; value < first + size; value++) {
                Cells.append(column, value % 7 == 0 ? null : (long) value);
            }
            return made.get() > batches ? null : new Batch(size, new Column[] {column});
        });
        long expected = 0;
        int messages = 0;
        try (FlightStream stream = open(info)) {
            for (; stream.next(); messages++) {
                BigIntVector values = (BigIntVector) stream.getRoot().getVector(0);
                for (int row = 0; row < values.getValueCount(); row++, expected++) {
                    if (expected % 7 == 0 ? !values.isNull(row) : values.get(row) != expected) {
                        throw new AssertionError("Row " + expected + " is " + values.getObject(row));
                    }
                }
            }
        }
        assertThat(expected).isEqualTo((long) batches * size);
        assertThat(messages).isLessThan(batches / 10);
    }

    @Test
    void aLargeBatchOfDictionaryTextIsSpelledOutAndCutByBytes() throws Exception {
        String text = "é".repeat(5000);
        FlightInfo info = query(DataType.VARCHAR, BatchStream.of(List.of(repeat(text, DataType.VARCHAR, 3000))));
        int rows = 0;
        try (FlightStream stream = open(info)) {
            while (stream.next()) {
                var vector = stream.getRoot().getVector(0);
                assertThat(vector.getBufferSize()).isLessThan(2 * MIB + 4096);
                assertThat(vector.getObject(vector.getValueCount() - 1)).hasToString(text);
                rows += vector.getValueCount();
            }
        }
        assertThat(rows).isEqualTo(3000);
    }

    @Test
    void rowsAreNotHeldBackByASlowQueryWhichACancelStops() throws Exception {
        AtomicLong made = new AtomicLong();
        FlightInfo info = query(
                DataType.BIGINT,
                () -> made.incrementAndGet() <= 3
                        ? repeat(made.get(), DataType.BIGINT, 1)
                        : AviaryException.await(new CompletableFuture<Batch>()));
        try (FlightStream stream = open(info)) {
            int rows = 0;
            while (rows < 3 && stream.next()) {
                rows += stream.getRoot().getRowCount();
            }
            assertThat(rows).isEqualTo(3);
        }
        engine.readsClosed.acquire();
    }

    @Test
    void anEndlessResultRunsOnlyALittleAheadOfItsReader() throws Exception {
        Batch batch = repeat(1L, DataType.BIGINT, Batch.MAX_ROWS);
        AtomicLong madeBytes = new AtomicLong();
        FlightInfo info = query(DataType.BIGINT, () -> {
            madeBytes.addAndGet(8L * batch.rows());
            return batch;
        });
        try (FlightStream stream = open(info)) {
            for (long readBytes = 0; readBytes < 100 * MIB && stream.next(); ) {
                readBytes += 8L * stream.getRoot().getRowCount();
                // Other calls make this reader much slower than the fake.
                rows(client.getCatalogs(token));
                assertThat(madeBytes.get() - readBytes).isLessThan(40 * MIB);
            }
        }
        engine.readsClosed.acquire();
        assertThat(server.arrowBytes()).isZero();
    }

    @Test
    void aFailureAfterSomeRowsIsAnErrorAndNotAnEnd() throws Exception {
        AtomicBoolean first = new AtomicBoolean(true);
        FlightInfo info = query(DataType.BIGINT, () -> {
            if (first.getAndSet(false)) {
                return repeat(1L, DataType.BIGINT, 10);
            }
            throw new AviaryException(ErrorCode.OVERFLOW, "Too big");
        });
        assertFails(FlightStatusCode.INVALID_ARGUMENT, "Too big", () -> rows(info));
        assertThat(engine.readsClosed.availablePermits()).isOne();
    }

    @Test
    void anEmptyResultHasItsSchema() throws Exception {
        assertThat(rows(query(DataType.DATE, BatchStream.of(List.of())))).isEmpty();
    }

    private FlightInfo query(DataType type, BatchStream batches) {
        engine.onRead("query", new Signature(List.of(new Field("x", type)), List.of()), _ -> batches);
        return client.execute("query", token);
    }

    private static Batch repeat(Object value, DataType type, int rows) {
        return new Batch(rows, new Column[] {Cells.repeat(value, type, rows)});
    }
}
