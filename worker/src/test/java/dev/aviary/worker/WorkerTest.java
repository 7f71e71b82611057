package dev.aviary.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.DataFile;
import dev.aviary.shared.cluster.ClusterOfOne;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.parquet.ParquetFooter;
import dev.aviary.shared.plan.Fragment;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.plan.Share;
import dev.aviary.shared.protocol.RootRunner;
import dev.aviary.shared.protocol.WorkerCommand;
import dev.aviary.shared.protocol.WorkerReply;
import dev.aviary.shared.storage.FileStore;
import dev.aviary.shared.storage.LocalFileStore;
import dev.aviary.shared.storage.ReadableFile;
import dev.aviary.shared.type.DataType;
import dev.aviary.worker.cache.ChunkLoader;
import dev.aviary.worker.cache.NodeCache;
import dev.aviary.worker.fragment.FragmentRunner;
import dev.aviary.worker.fragment.Resources;
import dev.aviary.worker.run.MemoryPool;
import dev.aviary.worker.run.Thresholds;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A worker actor over a real folder, with every message through the serializer. */
class WorkerTest {
    private static final List<DataType> TYPES = List.of(DataType.BIGINT);
    private static final Share EVERYTHING = new Share.Owners(List.of(0));
    private static final ActorTestKit KIT =
            ActorTestKit.create(ClusterOfOne.SERIALIZE_MESSAGES.withFallback(ConfigFactory.load()));

    private final TestProbe<WorkerReply> probe = KIT.createTestProbe();
    private FileStore files;
    private FragmentRunner runner;
    private ActorRef<WorkerCommand> worker;

    @BeforeEach
    void startWorker(@TempDir Path warehouse) {
        files = new LocalFileStore(warehouse);
        ChunkLoader loader = new ChunkLoader(files, new NodeCache(1 << 20), Thresholds.DEFAULT, 1);
        runner = new FragmentRunner(
                new Resources(_ -> Catalog.EMPTY, files, loader, new MemoryPool(1 << 20), Thresholds.DEFAULT, 1));
        worker = KIT.spawn(Worker.create(runner, "here"));
    }

    @AfterAll
    static void stop() {
        KIT.shutdownTestKit();
    }

    @Test
    void saysWhereItLives() {
        worker.tell(new WorkerCommand.Locate(probe.ref()));
        probe.expectMessage(new WorkerReply.Located("here"));
    }

    @Test
    void aFragmentOutlivesItsWorkerAndSendsItsRowsToTheRoot() {
        try (RootRunner.Root root = runner.open("q", fragment(0, new Plan.Receive(1, TYPES)), 1)) {
            worker.tell(new WorkerCommand.RunFragment("q", fragment(1, values(literal(7))), probe.ref()));
            probe.expectMessage(new WorkerReply.Started());
            KIT.stop(worker);

            assertThat(RandomRows.drain(List.of(root), TYPES)).isEqualTo(List.of(List.of(7L)));
        }
        assertThat(runner.runningQueries()).isZero();
    }

    @Test
    void aFragmentThatFailsFailsTheQuery() {
        try (RootRunner.Root root = runner.open("q", fragment(0, new Plan.Receive(1, TYPES)), 1)) {
            worker.tell(new WorkerCommand.RunFragment("q", fragment(1, values(overflow())), probe.ref()));

            assertThatThrownBy(root::next).hasMessageContaining("verflow");
        }
    }

    @Test
    void aBatchSharesOneFileThatOnlyTheGoodPartitionsAreIn() {
        List<WorkerReply> replies = new ArrayList<>();
        for (Plan plan : List.of(values(literal(1), literal(2)), values(overflow()), values(literal(3)))) {
            worker.tell(new WorkerCommand.RefreshPartition("batch", 1, fragment(0, plan), probe.ref()));
            replies.add(probe.receiveMessage(Duration.ofSeconds(30)));
        }
        worker.tell(new WorkerCommand.SealStates("batch", probe.ref()));
        DataFile file = probe.receiveMessage(Duration.ofSeconds(30))
                .expect(WorkerReply.Sealed.class)
                .file();

        assertThat(replies.get(0)).isEqualTo(new WorkerReply.Refreshed(file.path(), 0, 1, 2));
        assertThat(((WorkerReply.Failed) replies.get(1)).code()).isEqualTo(ErrorCode.OVERFLOW);
        assertThat(replies.get(2)).isEqualTo(new WorkerReply.Refreshed(file.path(), 1, 1, 1));
        try (ReadableFile stored = files.open(file.path(), file.bytes(), file.stamp())) {
            assertThat(ParquetFooter.read(stored).rows()).isEqualTo(3);
        }
    }

    private static Fragment fragment(int number, Plan plan) {
        return new Fragment(0, number, plan, EVERYTHING, false);
    }

    private static Plan values(Expr... rows) {
        return new Plan.Values(TYPES, Arrays.stream(rows).map(List::of).toList());
    }

    private static Expr literal(long value) {
        return new Expr.Literal(value, DataType.BIGINT);
    }

    private static Expr overflow() {
        return new Expr.Call("+", List.of(literal(Long.MAX_VALUE), literal(1)), DataType.BIGINT);
    }
}
