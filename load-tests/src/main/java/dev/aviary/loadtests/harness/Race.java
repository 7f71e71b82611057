package dev.aviary.loadtests.harness;

import java.util.Collections;
import java.util.List;

/** Runs a query on Aviary and on each set-up of its peer by turns, and checks every answer. */
public record Race(Database aviary, List<Database> peers) {
    /**
     * Times in milliseconds.
     *
     * @param first Aviary's first run, which no median includes
     * @param peers the median of each set-up, in order
     */
    public record Result(double first, double aviary, List<Double> peers) {
        public double bestPeer() {
            return Collections.min(peers);
        }

        public double speedUp() {
            return bestPeer() / aviary;
        }
    }

    public Result run(Query query, int warmUps, int runs) {
        return run(query, warmUps, runs, () -> {});
    }

    /**
     * Runs the same statements twice over, and times the second pass. So on every side, what a statement reads has been
     * read before, even where its literals choose other rows.
     */
    public Result runWarm(Query query, int runs) {
        Result cold = run(query, 0, runs);
        Result warm = run(query, 0, runs);
        return new Result(cold.first(), warm.aviary(), warm.peers());
    }

    /** As {@link #run(Query, int, int)}, with an untimed step before each of Aviary's turns. */
    public Result run(Query query, int warmUps, int runs, Runnable beforeAviary) {
        double first = 0;
        Samples ours = new Samples();
        List<Samples> theirs = peers.stream().map(_ -> new Samples()).toList();
        for (int run = 0; run < warmUps + runs; run++) {
            String sql = query.sql(run);
            beforeAviary.run();
            Answer answer = aviary.run(sql);
            if (run == 0) {
                first = answer.millis();
            }
            if (run >= warmUps) {
                ours.add(answer.millis());
            }
            for (int p = 0; p < peers.size(); p++) {
                Answer expected = check(answer, peers.get(p), sql);
                if (run >= warmUps) {
                    theirs.get(p).add(expected.millis());
                }
            }
        }
        return new Result(
                first, ours.median(), theirs.stream().map(Samples::median).toList());
    }

    /** Runs a query on a peer, and fails unless it agrees with Aviary's answer. */
    public static Answer check(Answer answer, Database peer, String sql) {
        Answer expected = peer.run(sql);
        String difference = answer.differenceFrom(expected);
        if (difference != null) {
            throw new BenchmarkFailure("Aviary and %s disagree on %s: %s".formatted(peer.name(), sql, difference));
        }
        return expected;
    }
}
