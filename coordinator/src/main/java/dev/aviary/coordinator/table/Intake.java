package dev.aviary.coordinator.table;

import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.ExternalSource;
import dev.aviary.shared.catalog.NewFile;
import dev.aviary.shared.catalog.RemovedFile;
import dev.aviary.shared.catalog.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of a folder's changes to commit now. The aim is never to show a write half done, though a folder does
 * not say when a write has ended, and yet never to fall far behind a writer that does not pause.
 *
 * <p>Once the whole table has stood still, everything is taken. Until then:
 *
 * <table>
 *   <caption>When a partition's change is taken
 *   <tr><th>The partition has<th>It is taken
 *   <tr><td>only new files<td>when it has stood still, or at once if someone is waiting; but not ahead of removals
 *       elsewhere, which may be the same rows moving. After {@code maxHold}, the files that are still go in anyway
 *   <tr><td>lost some files<td>after {@code maxHold}, unless one of them is being written again
 *   <tr><td>lost all its files<td>after {@code maxHold} if it has stood still, and else after {@code maxOverwrite};
 *       never with a file unfinished
 * </table>
 *
 * <p>A table that has lost all its files is being overwritten as a whole, and is taken as a whole, unless that lasts
 * longer than {@code maxOverwrite}.
 *
 * <p>A table that waits for {@code _SUCCESS} goes by the markers, and not by time.
 */
final class Intake {
    /**
     * @param change what to commit, if anything
     * @param heldSince when the oldest removal that waits for stillness was noticed; null if none is worth the wait
     * @param busy whether something waits that time alone may settle
     */
    record Decision(
            Change.@Nullable UpdateListing change, @Nullable Instant heldSince, boolean busy) {
        /** Whether someone who asked at that time has been given all that there was to see. */
        boolean answers(Instant askedAt) {
            return heldSince == null || heldSince.isAfter(askedAt);
        }
    }

    private final Survey survey;
    private final ExternalSource source;
    private final Pace pace;
    private final Instant now;
    private final List<NewFile> added = new ArrayList<>();
    private final List<RemovedFile> removed = new ArrayList<>();
    private @Nullable Instant heldSince;

    private Intake(Survey survey, Pace pace) {
        this.survey = survey;
        this.source = Objects.requireNonNull(survey.table().external());
        this.pace = pace;
        this.now = survey.differences().now();
    }

    /** @param askedAt the end of the first listing made for someone who is still waiting; null if nobody is */
    static Decision decide(Survey survey, Pace pace, @Nullable Instant askedAt) {
        return new Intake(survey, pace).decide(askedAt);
    }

    private Decision decide(@Nullable Instant askedAt) {
        Table table = survey.table();

        if (source.waitForSuccess()) {
            survey.changes().forEach(this::takeIfVouchedFor);
        } else {
            takeByTime(askedAt);
        }
        String problem = problem(askedAt != null);
        boolean changed = !added.isEmpty() || !removed.isEmpty() || !Objects.equals(problem, source.problem());
        int settled = added.size() + survey.strays().size();
        boolean left =
                heldSince != null || settled < survey.differences().arrivals().size();
        ExternalSource next =
                source.withProblem(problem).withMarkedAt(survey.differences().markedAtNanos());
        return new Decision(
                changed ? new Change.UpdateListing(table.id(), table.commits(), added, removed, next) : null,
                problem == null ? heldSince : null,
                left && !source.waitForSuccess());
    }

    private void takeIfVouchedFor(PartitionChange change) {
        if (!change.awaitsReplacement()
                && change.departures().stream()
                        .allMatch(gone -> survey.differences().vouchedFor(gone, source))) {
            take(change);
        }
    }

    private void takeByTime(@Nullable Instant askedAt) {
        List<PartitionChange> removing =
                survey.changes().stream().filter(PartitionChange::removes).toList();
        boolean tableStill = survey.changes().stream().allMatch(this::still);
        // Spark empties the folder before it computes anything, and leaves only its scratch folder as a sign of life.
        boolean computing = survey.differences().staging()
                && survey.differences().arrivals().isEmpty();
        if ((!tableStill || computing) && overwritingTable(removing)) {
            removing.forEach(this::hold);
            return;
        }
        for (PartitionChange change : removing) {
            if (tableStill || removalsAreDue(change)) {
                take(change);
            } else {
                hold(change);
            }
        }
        takeAdditions(askedAt);
    }

    private void takeAdditions(@Nullable Instant askedAt) {
        boolean awaited = askedAt != null && (heldSince == null || heldSince.isAfter(askedAt));
        for (PartitionChange change : survey.changes()) {
            if (change.removes()) {
                continue;
            }
            if (awaited || (heldSince == null && still(change))) {
                take(change);
            } else if (!change.finishedBy(now.minus(pace.maxHold())).isEmpty()) {
                added.addAll(change.finishedBy(now.minus(pace.stillness())));
            }
        }
    }

    private boolean overwritingTable(List<PartitionChange> removing) {
        return !removing.isEmpty()
                && removing.size() == survey.table().partitions().size()
                && removing.stream().allMatch(PartitionChange::removesAll)
                && removing.stream().noneMatch(this::overwriteIsDue);
    }

    private boolean removalsAreDue(PartitionChange change) {
        if (change.awaitsReplacement() || !Pace.passed(pace.maxHold(), change.removingSince(), now)) {
            return false;
        }
        if (still(change)) {
            return true;
        }
        return change.removesAll() ? overwriteIsDue(change) : Pace.passed(pace.stillness(), change.missedAt(), now);
    }

    private boolean overwriteIsDue(PartitionChange change) {
        return Pace.passed(pace.maxOverwrite(), change.missedAt(), now);
    }

    private boolean still(PartitionChange change) {
        return change.stillFor(pace.stillness(), now);
    }

    private void take(PartitionChange change) {
        added.addAll(change.finishedBy(Instant.MAX));
        change.departures()
                .forEach(gone -> removed.add(
                        new RemovedFile(gone.partition().id(), gone.file().id())));
    }

    private void hold(PartitionChange change) {
        if (heldSince == null || change.missedAt().isBefore(heldSince)) {
            heldSince = change.missedAt();
        }
    }

    /** A stray file may be passing through, so it fails queries only once it has stood still, or if someone asks. */
    private @Nullable String problem(boolean awaited) {
        boolean failingAlready = source.problem() != null;
        List<Survey.Stray> strays = survey.strays().stream()
                .filter(stray -> awaited || failingAlready || Pace.passed(pace.stillness(), stray.changedAt(), now))
                .toList();
        if (strays.isEmpty()) {
            return null;
        }
        String others = strays.size() == 1 ? "" : " (and %d more cannot be taken in)".formatted(strays.size() - 1);
        return strays.getFirst().problem() + others;
    }
}
