package dev.aviary.worker.run;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.plan.StepProfile.Counter;
import java.util.EnumMap;
import java.util.Map;

/** What one step has done so far, added to by all its threads. */
public final class StepCounters {
    private final Map<Counter, Long> totals = new EnumMap<>(Counter.class);

    public synchronized void add(Counter counter, long amount) {
        totals.merge(counter, amount, Long::sum);
    }

    public synchronized Map<Counter, Long> totals() {
        return Map.copyOf(totals);
    }

    /** Counts a stream's rows and time. */
    public BatchStream watch(BatchStream stream) {
        return () -> {
            long start = System.nanoTime();
            Batch batch = stream.next();
            add(Counter.NANOS, System.nanoTime() - start);
            add(Counter.ROWS, batch == null ? 0 : batch.rows());
            return batch;
        };
    }
}
