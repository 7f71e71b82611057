package dev.aviary.shared.cluster;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.aviary.shared.error.AviaryException;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.cluster.typed.Cluster;
import org.apache.pekko.cluster.typed.Join;

/** An actor system that forms a cluster with itself, on a free loopback port. */
public final class ClusterOfOne {
    /**
     * For tests: sends local messages through their serializer too, as if each crossed to another node. A message that
     * never leaves its node says so by implementing {@link LocalMessage}.
     */
    public static final Config SERIALIZE_MESSAGES = ConfigFactory.parseString("pekko.actor.serialize-messages = on");

    private ClusterOfOne() {}

    /**
     * The system has no actors of its own: each part of a node starts its own with {@code systemActorOf}.
     *
     * @param settings take precedence over {@code cluster.conf}
     */
    public static ActorSystem<Void> start(Config settings) {
        Config config = ConfigFactory.load(settings.withFallback(ConfigFactory.parseResources("cluster.conf")));
        ActorSystem<Void> system = ActorSystem.create(Behaviors.empty(), "aviary", config);
        Cluster cluster = Cluster.get(system);
        cluster.manager().tell(Join.create(cluster.selfMember().address()));
        return system;
    }

    /** Returns once the actors have stopped and the journal is closed. */
    public static void stop(ActorSystem<?> system) {
        system.terminate();
        AviaryException.await(system.getWhenTerminated());
    }
}
