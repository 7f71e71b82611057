package dev.aviary.loadtests.harness;

import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** A query whose literals change from run to run, the same way for every system and in every benchmark run. */
public record Query(String name, Function<RandomGenerator, String> template) {
    public String sql(int run) {
        return template.apply(new SplittableRandom(31L * name.hashCode() + run));
    }
}
