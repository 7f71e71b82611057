package dev.aviary.shared.protocol;

import org.apache.pekko.actor.NoSerializationVerificationNeeded;

/** Marks an actor message that never leaves its node, and so may hold anything: futures, leases, batches. */
public interface LocalMessage extends NoSerializationVerificationNeeded {}
