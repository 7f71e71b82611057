package dev.aviary.worker.aggregate;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.plan.StateLayout;
import dev.aviary.worker.run.Run;
import dev.aviary.worker.run.Streams;
import org.jspecify.annotations.Nullable;

/**
 * Turns one thread's rows into states. When its hash tables outgrow the processor's cache, or memory runs short, it
 * hands on what it has and starts again: frequent keys are still folded here, and the merge puts the rest together.
 */
public final class StateBuilder {
    private static final long ALWAYS_ALLOWED_BYTES = 4 << 20;

    private final BatchStream input;
    private final StateLayout layout;
    private final Run run;
    private final long expectedRows;
    private final Run.Reservation memory;
    private boolean ended;

    private StateBuilder(BatchStream input, StateLayout layout, Run run, long expectedRows) {
        this.input = input;
        this.layout = layout;
        this.run = run;
        this.expectedRows = expectedRows;
        memory = run.reserve("grouping");
    }

    /** @param input rows of the keys and then each state's argument */
    public static BatchStream over(BatchStream input, StateLayout layout, Run run, long expectedRows) {
        return Streams.concat(new StateBuilder(input, layout, run, expectedRows)::fill);
    }

    private @Nullable BatchStream fill() {
        memory.resize(0);
        if (ended) {
            return null;
        }
        Aggregator aggregator = new Aggregator(layout, run, expectedRows);
        // The merge will need as much again while these states are handed on.
        long allowedBytes = run.spareBytesPerThread() / 2;
        for (Batch batch = input.next(); batch != null; batch = input.next()) {
            aggregator.update(batch);
            long bytes = aggregator.retainedBytes();
            if (bytes > Math.max(ALWAYS_ALLOWED_BYTES, allowedBytes)
                    || !memory.tryResize(bytes)
                    || aggregator.hashedEntries() >= run.thresholds().hashedEntries()) {
                return aggregator.states();
            }
        }
        ended = true;
        return aggregator.states();
    }
}
