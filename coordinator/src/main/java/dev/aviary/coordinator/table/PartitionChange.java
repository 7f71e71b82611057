package dev.aviary.coordinator.table;

import dev.aviary.coordinator.table.Differences.Departure;
import dev.aviary.shared.catalog.NewFile;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All that has happened to one partition since its last commit. */
record PartitionChange(List<Departure> departures, List<Arrival> arrivals) {
    /** @param file null while it is not finished */
    record Arrival(String path, Instant changedAt, @Nullable NewFile file) {}

    PartitionChange() {
        this(new ArrayList<>(), new ArrayList<>());
    }

    boolean removes() {
        return !departures.isEmpty();
    }

    /** Whether none of the partition's files is left. */
    boolean removesAll() {
        return removes()
                && departures.size()
                        == departures.getFirst().partition().files().size();
    }

    /** Whether nothing has happened for the given time, and no file is unfinished. */
    boolean stillFor(Duration time, Instant now) {
        Set<String> arrived = arrivals.stream().map(Arrival::path).collect(Collectors.toSet());
        // A file that has been replaced went no later than its successor came.
        return arrivals.stream()
                        .allMatch(arrival -> arrival.file() != null && Pace.passed(time, arrival.changedAt(), now))
                && departures.stream()
                        .allMatch(gone ->
                                arrived.contains(gone.file().path()) || Pace.passed(time, gone.missedAt(), now));
    }

    /** Whether taking the removals now would drop rows whose replacement is on its way. */
    boolean awaitsReplacement() {
        Set<String> unfinished = arrivals.stream()
                .filter(arrival -> arrival.file() == null)
                .map(Arrival::path)
                .collect(Collectors.toSet());
        return removesAll()
                ? !unfinished.isEmpty()
                : departures.stream()
                        .anyMatch(gone -> unfinished.contains(gone.file().path()));
    }

    /** When the first of its removals was noticed. */
    Instant missedAt() {
        return departures.stream()
                .map(Departure::missedAt)
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** The earliest time at which the first of its removals may have happened. */
    Instant removingSince() {
        return departures.stream()
                .map(gone -> Objects.requireNonNullElse(gone.lastSeenAt(), gone.missedAt()))
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** The finished files that last changed no later than the given time. */
    List<NewFile> finishedBy(Instant time) {
        List<NewFile> files = new ArrayList<>();
        for (Arrival arrival : arrivals) {
            if (arrival.file() != null && !arrival.changedAt().isAfter(time)) {
                files.add(arrival.file());
            }
        }
        return files;
    }
}
