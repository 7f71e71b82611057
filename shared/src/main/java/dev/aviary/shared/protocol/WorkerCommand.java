package dev.aviary.shared.protocol;

import dev.aviary.shared.plan.Fragment;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.cluster.sharding.typed.javadsl.EntityTypeKey;

/** What a sharded worker is asked. Its entity id is its owner number. */
public sealed interface WorkerCommand extends Message {
    EntityTypeKey<WorkerCommand> ENTITY = EntityTypeKey.create(WorkerCommand.class, "worker");

    record Locate(ActorRef<WorkerReply> replyTo) implements WorkerCommand {}

    /** Starts a fragment on the worker's node. Its rows, and its end or failure, go to the query's exchange. */
    record RunFragment(String queryId, Fragment fragment, ActorRef<WorkerReply> replyTo) implements WorkerCommand {}

    /** Runs a fragment that gives one partition's states, and adds them to the node's open file for the batch. */
    record RefreshPartition(String batchId, long tableId, Fragment fragment, ActorRef<WorkerReply> replyTo)
            implements WorkerCommand {}

    /** Finishes and syncs the node's file for a batch. */
    record SealStates(String batchId, ActorRef<WorkerReply> replyTo) implements WorkerCommand {}
}
