package dev.aviary.worker.fragment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.type.DataType;
import dev.aviary.worker.run.MemoryPool;
import dev.aviary.worker.run.Run;
import dev.aviary.worker.run.Thresholds;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class ExchangeTest {
    private final Run reader = new Run(new MemoryPool(0), Thresholds.DEFAULT, 1);
    private final Batch batch =
            new Batch(Batch.MAX_ROWS, new Column[] {Cells.repeat(1L, DataType.BIGINT, Batch.MAX_ROWS)});

    @Test
    void endsOnlyWhenEverySenderHas() {
        Exchange exchange = new Exchange(reader, 2);
        exchange.end();
        CompletableFuture<Batch> received = CompletableFuture.supplyAsync(exchange::receive);
        exchange.send(batch);
        exchange.end();

        assertThat(received.join().rows()).isEqualTo(batch.rows());
        assertThat(exchange.receive()).isNull();
    }

    @Test
    void aSenderWaitsForTheReaderAndFailsWithIt() throws InterruptedException {
        Exchange exchange = new Exchange(reader, 1);
        AtomicInteger sent = new AtomicInteger();
        AtomicReference<Throwable> failure = new AtomicReference<>();
        Thread sender = Thread.ofPlatform()
                .uncaughtExceptionHandler((_, e) -> failure.set(e))
                .start(() -> {
                    while (sent.incrementAndGet() < 10_000) {
                        exchange.send(batch);
                    }
                });
        while (sender.getState() != Thread.State.WAITING && sender.isAlive()) {
            Thread.onSpinWait();
        }
        assertThat(sent.get() * batch.retainedBytes()).isLessThan(2 << 20);

        reader.cancel();
        sender.join();

        assertThat(failure.get()).hasMessageContaining("cancelled");
        assertThatThrownBy(exchange::receive).hasMessageContaining("cancelled");
    }
}
