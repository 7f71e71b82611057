package dev.aviary.coordinator.sql.bind;

import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.rules.FilterAggregateTransposeRule;
import org.apache.calcite.rel.rules.FilterMergeRule;
import org.apache.calcite.rel.rules.FilterProjectTransposeRule;
import org.apache.calcite.rel.rules.FilterSetOpTransposeRule;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;

/** The Hep pass: moves filters towards the tables and merges them. A random value stays where it was written. */
final class FilterPushDown {
    /** Pushing a condition through a projection can put an OR inside an OR, which a filter does not take. */
    private static final RelFactories.FilterFactory FLAT_FILTERS =
            (input, condition, variables) -> RelFactories.DEFAULT_FILTER_FACTORY.createFilter(
                    input,
                    condition.accept(new RexShuttle() {
                        @Override
                        public RexNode visitCall(RexCall call) {
                            return RexUtil.flatten(input.getCluster().getRexBuilder(), super.visitCall(call));
                        }
                    }),
                    variables);

    /** Builds what it is told to: no simplifying, no folding into VALUES, no merging of projections. */
    static final RelBuilderFactory LITERAL_BUILDER = RelBuilder.proto(Contexts.of(
            FLAT_FILTERS,
            RelBuilder.Config.DEFAULT
                    .withSimplify(false)
                    .withSimplifyValues(false)
                    .withBloat(-1)));

    private static final HepProgram PROGRAM = HepProgram.builder()
            .addMatchOrder(HepMatchOrder.DEPTH_FIRST)
            .addRuleCollection(List.of(
                    rule(FilterMergeRule.Config.DEFAULT, Filter.class, _ -> true),
                    rule(
                            FilterProjectTransposeRule.Config.DEFAULT.withCopyFilter(false),
                            Project.class,
                            project -> project.getProjects().stream().allMatch(RexUtil::isDeterministic)),
                    rule(FilterAggregateTransposeRule.Config.DEFAULT, Aggregate.class, _ -> true),
                    rule(FilterSetOpTransposeRule.Config.DEFAULT, SetOp.class, _ -> true)))
            .build();

    private FilterPushDown() {}

    static RelOptCluster newCluster() {
        return RelOptCluster.create(new HepPlanner(PROGRAM), new RexBuilder(CalciteTypes.FACTORY));
    }

    static RelNode apply(RelNode root) {
        RelOptPlanner planner = root.getCluster().getPlanner();
        planner.setRoot(root);
        return planner.findBestExp();
    }

    private static <R extends RelNode> RelOptRule rule(RelRule.Config config, Class<R> input, Predicate<R> passable) {
        return config.withRelBuilderFactory(LITERAL_BUILDER)
                .withOperandSupplier(top -> top.operand(Filter.class)
                        .predicate(filter -> RexUtil.isDeterministic(filter.getCondition()))
                        .oneInput(below ->
                                below.operand(input).predicate(passable).anyInputs()))
                .toRule();
    }
}
