package dev.aviary.loadtests.harness;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Timings of one thing, in milliseconds. */
public final class Samples {
    private final List<Double> millis = new ArrayList<>();

    public static double millisSince(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e6;
    }

    public static double geometricMean(Collection<Double> ratios) {
        return Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow());
    }

    public void add(double sample) {
        millis.add(sample);
    }

    public double median() {
        List<Double> sorted = millis.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
}
