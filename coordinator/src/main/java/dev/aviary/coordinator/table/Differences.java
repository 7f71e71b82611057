package dev.aviary.coordinator.table;

import dev.aviary.shared.catalog.DataFile;
import dev.aviary.shared.catalog.ExternalSource;
import dev.aviary.shared.catalog.Partition;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.storage.FileEntry;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a folder differs from its table, and since when, as far as a run of listings can tell.
 *
 * @param listedAt when the latest listing began; null before the first
 * @param arrivals files that the table lacks, or has in another version, with the time of their last change
 * @param departures the table's files that are gone or replaced, by id
 * @param markers by the folder that they are in
 * @param staging see {@link Listing#staging()}
 */
record Differences(
        @Nullable Instant listedAt,
        Map<FileEntry, Instant> arrivals,
        Map<Long, Departure> departures,
        Map<String, Marker> markers,
        boolean staging) {

    static final Differences NONE = new Differences(null, Map.of(), Map.of(), Map.of(), false);

    /**
     * A removal leaves no time behind, so it is known only to lie between two listings.
     *
     * @param lastSeenAt null if the file went before the first
     */
    record Departure(
            Partition partition, DataFile file, @Nullable Instant lastSeenAt, Instant missedAt) {}

    record Marker(FileEntry file, Instant changedAt) {
        long nanos() {
            return TimeUnit.NANOSECONDS.convert(Duration.between(Instant.EPOCH, file.changedAt()));
        }
    }

    /** The differences after one more listing. Those that were known before keep their times. */
    Differences next(Table table, Listing next) {
        Map<String, FileEntry> unclaimed =
                LinkedHashMap.newLinkedHashMap(next.files().size());
        next.files().forEach(file -> unclaimed.put(file.path(), file));

        Map<Long, Departure> nextDepartures = new LinkedHashMap<>();
        for (Partition partition : table.partitions().values()) {
            for (DataFile file : partition.files()) {
                FileEntry found = unclaimed.get(file.path());
                if (found != null && found.stamp().equals(file.stamp())) {
                    unclaimed.remove(file.path());
                } else {
                    Departure fresh = new Departure(partition, file, listedAt, next.endedAt());
                    nextDepartures.put(file.id(), departures.getOrDefault(file.id(), fresh));
                }
            }
        }

        Map<FileEntry, Instant> nextArrivals = new LinkedHashMap<>();
        unclaimed.values().forEach(file -> nextArrivals.put(file, arrivals.getOrDefault(file, changeTime(file, next))));

        Map<String, Marker> nextMarkers = new HashMap<>();
        for (FileEntry file : next.markers()) {
            String folder = folderOf(file.path());
            Marker known = markers.get(folder);
            nextMarkers.put(
                    folder,
                    known != null && known.file().equals(file) ? known : new Marker(file, changeTime(file, next)));
        }
        return new Differences(next.startedAt(), nextArrivals, nextDepartures, nextMarkers, next.staging());
    }

    /** When the latest listing began: all that it did not find changed had stood still until then. */
    Instant now() {
        return Objects.requireNonNull(listedAt);
    }

    /** Whether a marker vouches for a new file. Both times are from the storage's clock. */
    boolean vouchedFor(FileEntry file) {
        return markersAbove(file.path())
                .anyMatch(marker -> !marker.file().changedAt().isBefore(file.changedAt()));
    }

    /** Whether a marker has been written since a file was last seen, or else since the table's last commit. */
    boolean vouchedFor(Departure departure, ExternalSource source) {
        Instant lastSeenAt = departure.lastSeenAt();
        return markersAbove(departure.file().path())
                .anyMatch(marker -> lastSeenAt == null
                        ? marker.nanos() > source.markedAtNanos()
                        : !marker.changedAt().isBefore(lastSeenAt));
    }

    /** See {@link ExternalSource#markedAtNanos()}. */
    long markedAtNanos() {
        return markers.values().stream()
                .filter(this::precedesListing)
                .mapToLong(Marker::nanos)
                .max()
                .orElse(0);
    }

    private Stream<Marker> markersAbove(String path) {
        return Stream.iterate(folderOf(path), folder -> !folder.isEmpty(), Differences::folderOf)
                .filter(markers::containsKey)
                .map(folder -> Objects.requireNonNull(markers.get(folder)))
                .filter(this::precedesListing);
    }

    /** A listing that began before a marker was written may have passed by some of the job's files. */
    private boolean precedesListing(Marker marker) {
        return !marker.changedAt().isAfter(now());
    }

    /**
     * A file's own change time spares an old file any wait. But the storage's clock may be off, and moving a folder
     * does not touch its files, so the time is held between the listing that lacked the file and the one that has it.
     */
    private Instant changeTime(FileEntry file, Listing next) {
        if (file.changedAt().isAfter(next.endedAt())) {
            return next.endedAt();
        }
        return listedAt != null && file.changedAt().isBefore(listedAt) ? listedAt : file.changedAt();
    }

    private static String folderOf(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }
}
