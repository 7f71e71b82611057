package dev.aviary.coordinator.plan;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.List;

/**
 * A plan cut in two layers. Every worker runs each leaf on its share of the partitions, and the root merges what they
 * send. Leaf {@code i} is fragment {@code i + 1}.
 */
public record Fragments(Plan root, List<Plan> leaves) {
    public static Fragments cut(Plan plan) {
        List<Plan> leaves = new ArrayList<>();
        return new Fragments(cut(plan, leaves), leaves);
    }

    private static Plan cut(Plan plan, List<Plan> leaves) {
        if (splitsByPartition(plan)) {
            return send(plan, leaves);
        }
        if (plan instanceof Plan.Limit limit) {
            Plan rows = limit.input() instanceof Plan.Sort sort ? sort.input() : limit.input();
            if (splitsByPartition(rows) && limit.endRow() < Long.MAX_VALUE) {
                // Any worker's rows could be all of the answer, so each sends as many as the offset and count together.
                Plan best = new Plan.Limit(
                        limit.input(),
                        new Expr.Literal(0L, DataType.BIGINT),
                        new Expr.Literal(limit.endRow(), DataType.BIGINT));
                Plan received = send(best, leaves);
                return limit.withInput(limit.input() instanceof Plan.Sort sort ? sort.withInput(received) : received);
            }
        }
        return plan.mapInputs(input -> cut(input, leaves));
    }

    private static Plan send(Plan leaf, List<Plan> leaves) {
        leaves.add(leaf);
        return new Plan.Receive(leaves.size(), leaf.types());
    }

    /** Whether running the plan on each share of the partitions gives, all together, a right result. */
    private static boolean splitsByPartition(Plan plan) {
        return switch (plan) {
            case Plan.Read _ -> true;
            case Plan.Filter _, Plan.Project _, Plan.BuildStates _, Plan.Write _, Plan.Union _ ->
                plan.inputs().stream().allMatch(Fragments::splitsByPartition);
            default -> false;
        };
    }
}
