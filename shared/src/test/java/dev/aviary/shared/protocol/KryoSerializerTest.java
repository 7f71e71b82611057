package dev.aviary.shared.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.DataFile;
import dev.aviary.shared.catalog.NewFile;
import dev.aviary.shared.catalog.QualifiedName;
import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.cluster.ClusterOfOne;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.type.Blob;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Interval;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class KryoSerializerTest {
    sealed interface Sample extends Message {}

    record Values(List<Object> values) implements Sample {}

    record Fragment(Expr filter, Catalog catalog, long[] partitionIds, Map<String, Set<Level>> levels)
            implements Sample {}

    record Failed(AviaryException failure, ActorRef<Sample> replyTo) implements Sample {}

    enum Level {
        LOW,
        HIGH
    }

    record Stranger(int value) {}

    private static ActorTestKit kit;

    @BeforeAll
    static void start() {
        kit = ActorTestKit.create(ClusterOfOne.start(
                ConfigFactory.parseMap(Map.of("aviary.message-roots", List.of(Sample.class.getName())))
                        .withFallback(ClusterOfOne.SERIALIZE_MESSAGES)));
    }

    @AfterAll
    static void stop() {
        kit.shutdownTestKit();
    }

    @Test
    void valuesAndCollectionsArriveEqual() {
        Values sent = new Values(Arrays.asList(
                null,
                true,
                7L,
                Double.NaN,
                "naïve 🦜",
                new BigDecimal("-12345678901234567890.120"),
                Instant.ofEpochSecond(1, 2),
                ZoneId.of("Asia/Kolkata"),
                ZoneOffset.UTC,
                UUID.randomUUID(),
                new Blob("00ff"),
                new Interval(1, 2, 3),
                List.of(),
                List.of(1, 2, 3).subList(1, 2),
                Stream.of("a", null).toList(),
                Set.of("x"),
                Map.of("k", List.of(1L))));

        assertThat(roundTrip(sent)).isEqualTo(sent).isNotSameAs(sent);
    }

    @Test
    void typesAreFoundThroughComponentsAndPermits() {
        Expr filter = new Expr.Call(
                "=",
                List.of(new Expr.ColumnRef(0, DataType.DATE), new Expr.Literal(null, DataType.DATE)),
                DataType.BOOLEAN);
        Catalog catalog = Catalog.EMPTY.apply(List.of(new Change.CreateTable(
                new QualifiedName("default", "t"),
                List.of(new TableColumn(0, "day", DataType.DATE)),
                List.of(0),
                null,
                List.of(new NewFile(Collections.singletonList(null), new DataFile(0, "a", 1, "s", 1, null))),
                false)));

        Fragment received =
                roundTrip(new Fragment(filter, catalog, new long[] {1, 2}, Map.of("a", Set.of(Level.HIGH))));

        assertThat(received.filter()).isEqualTo(filter);
        assertThat(received.catalog()).isEqualTo(catalog);
        assertThat(received.partitionIds()).containsExactly(1, 2);
        assertThat(received.levels()).containsEntry("a", Set.of(Level.HIGH));
    }

    @Test
    void aFailureKeepsItsCodeAndAnActorItsAddress() {
        TestProbe<Sample> replies = kit.createTestProbe();

        Failed received = roundTrip(new Failed(new AviaryException(ErrorCode.BAD_FILE, "a.parquet"), replies.ref()));

        assertThat(received.failure()).hasMessage("a.parquet");
        assertThat(received.failure().code()).isEqualTo(ErrorCode.BAD_FILE);
        assertThat(received.replyTo()).isEqualTo(replies.ref());
    }

    @Test
    void aTypeThatNoRootLeadsToIsRefused() {
        assertThatThrownBy(() -> roundTrip(new Values(List.of(new Stranger(1)))))
                .hasStackTraceContaining("Stranger");
    }

    @Test
    void theTestSettingSerializesLocalMessages() {
        TestProbe<Sample> probe = kit.createTestProbe();
        Values sent = new Values(List.of(1L));

        probe.ref().tell(sent);

        assertThat(probe.receiveMessage()).isEqualTo(sent).isNotSameAs(sent);
    }

    private static <M> M roundTrip(M message) {
        return kit.serializationTestKit().verifySerialization(message, false);
    }
}
