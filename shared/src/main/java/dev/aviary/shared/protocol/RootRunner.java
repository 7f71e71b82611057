package dev.aviary.shared.protocol;

import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.plan.Fragment;
import dev.aviary.shared.plan.StepProfile;
import java.util.List;

/** Runs a query's root fragment on the node that holds the client's stream. */
public interface RootRunner {
    /**
     * Makes the query's exchanges, so that workers can send to them. The root starts when its first batch is asked for.
     *
     * @param senders how many workers will send for each of the other fragments
     */
    Root open(String queryId, Fragment root, int senders);

    /** A query's result. Any thread may close or fail it, which stops all of the query's fragments. */
    interface Root extends BatchStream {
        void fail(AviaryException cause);

        /** What the steps of every fragment did, once the last batch has been read. */
        List<StepProfile> profile();
    }
}
