package dev.aviary.coordinator.table;

import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.ExternalSource;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.storage.FileEntry;
import dev.aviary.shared.storage.FileStore;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Looks at one table's folder, time after time, remembering what the looks before found. For one thread. */
final class FolderLooks {
    private final FileStore store;
    private final InstantSource clock;
    private final Pace pace;
    private Differences differences = Differences.NONE;
    private Map<FileEntry, Inspection> inspections = Map.of();
    private @Nullable Instant missingSince;

    /** What a walk gave: a listing, or else why not. */
    sealed interface Sight {
        Instant endedAt();

        record Listed(Listing listing) implements Sight {
            @Override
            public Instant endedAt() {
                return listing.endedAt();
            }
        }

        record Failed(String problem, Instant endedAt) implements Sight {}
    }

    FolderLooks(FileStore store, InstantSource clock, Pace pace) {
        this.store = store;
        this.clock = clock;
        this.pace = pace;
    }

    Sight list(ExternalSource source) {
        try {
            return new Sight.Listed(Listing.take(store, source.location(), clock));
        } catch (AviaryException e) {
            if (e.code() == ErrorCode.CANCELLED) {
                throw e;
            }
            return new Sight.Failed(e.getMessage(), clock.instant());
        }
    }

    /** @param askedAt see {@link Intake#decide} */
    Intake.Decision decide(Table table, Sight sight, @Nullable Instant askedAt) {
        return switch (sight) {
            case Sight.Listed(Listing listing) -> {
                missingSince = null;
                differences = differences.next(table, listing);
                inspectArrivals();
                yield Intake.decide(new Survey(table, differences, inspections, pace), pace, askedAt);
            }
            case Sight.Failed(String problem, Instant now) -> withoutListing(table, problem, now);
        };
    }

    /** Reads each version of a file once, however long it then waits. */
    private void inspectArrivals() {
        Map<FileEntry, Inspection> known = new HashMap<>(inspections);
        known.keySet().retainAll(differences.arrivals().keySet());
        known.values()
                .removeIf(found -> found instanceof Inspection.Inaccessible || found instanceof Inspection.Outdated);
        List<FileEntry> unread = differences.arrivals().keySet().stream()
                .filter(file -> !known.containsKey(file))
                .toList();
        known.putAll(Inspection.ofAll(store, unread));
        inspections = known;
    }

    /** An overwrite may remove the root itself for a moment. The files stay listed, for when the root returns. */
    private Intake.Decision withoutListing(Table table, String problem, Instant now) {
        if (missingSince == null) {
            missingSince = now;
        }
        ExternalSource source = Objects.requireNonNull(table.external());
        if (problem.equals(source.problem())) {
            return new Intake.Decision(null, null, false);
        }
        if (!Pace.passed(pace.stillness(), missingSince, now)) {
            return new Intake.Decision(null, missingSince, true);
        }
        return new Intake.Decision(
                new Change.UpdateListing(
                        table.id(), table.commits(), List.of(), List.of(), source.withProblem(problem)),
                null,
                false);
    }
}
