package dev.aviary.worker.fragment;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.plan.Fragment;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.plan.StepProfile;
import dev.aviary.shared.protocol.RootRunner;
import dev.aviary.worker.run.Run;
import dev.aviary.worker.run.Streams;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A query on the node that holds its client's stream: the root fragment, and an exchange for each of the others. */
final class RunningQuery implements RootRunner.Root {
    private final Fragment root;
    private final Resources resources;
    private final Run run;
    private final Map<Integer, Exchange> exchanges = new HashMap<>();
    private final Queue<StepProfile> profiles = new ConcurrentLinkedQueue<>();
    private @Nullable Pipelines pipelines;
    private @Nullable BatchStream result;

    RunningQuery(Fragment root, int senders, Resources resources) {
        this.root = root;
        this.resources = resources;
        run = new Run(resources.memory(), resources.thresholds(), resources.threads());
        for (Plan step : root.plan().steps()) {
            if (step instanceof Plan.Receive receive) {
                exchanges.put(receive.fragment(), new Exchange(run, senders));
            }
        }
    }

    /** Starts one worker's share of a fragment. Each of the two runs stops the other if it fails. */
    void start(Fragment fragment) {
        Run sender = new Run(resources.memory(), resources.thresholds(), resources.threads());
        AtomicBoolean ended = new AtomicBoolean();
        run.onStop(sender::stop);
        sender.onStop(cause -> {
            if (!ended.get()) {
                run.stop(cause);
            }
        });
        sender.start(() -> {
            Exchange exchange = exchange(fragment.number());
            Pipelines leaf = new Pipelines(fragment, resources, sender, this::exchange);
            sender.inParallel(leaf.open(), rows -> Streams.forEach(rows, exchange::send));
            if (fragment.profiled()) {
                profiles.addAll(leaf.profile());
            }
            ended.set(true);
            sender.cancel();
            exchange.end();
        });
    }

    @Override
    public @Nullable Batch next() {
        try {
            run.check();
            if (result == null) {
                pipelines = new Pipelines(root, resources, run, this::exchange);
                result = gather(pipelines.open());
            }
            return result.next();
        } catch (RuntimeException | Error failure) {
            run.stop(AviaryException.from(failure));
            throw run.cause();
        }
    }

    @Override
    public void fail(AviaryException cause) {
        run.stop(cause);
    }

    @Override
    public List<StepProfile> profile() {
        return Stream.concat(Objects.requireNonNull(pipelines).profile().stream(), profiles.stream())
                .toList();
    }

    @Override
    public void close() {
        run.cancel();
    }

    void onEnd(Runnable action) {
        run.onStop(_ -> action.run());
    }

    private BatchStream gather(List<BatchStream> streams) {
        // Streams that only take turns at one exchange gain nothing from threads of their own.
        if (streams.size() <= 1 || root.plan().steps().stream().noneMatch(Plan.MergeStates.class::isInstance)) {
            return Streams.concat(streams);
        }
        Exchange gathered = new Exchange(run, streams.size());
        streams.forEach(rows -> run.start(() -> {
            Streams.forEach(rows, gathered::send);
            gathered.end();
        }));
        return gathered::receive;
    }

    private Exchange exchange(int fragment) {
        return Objects.requireNonNull(exchanges.get(fragment));
    }
}
