package dev.aviary.coordinator.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.ExternalSource;
import dev.aviary.shared.catalog.QualifiedName;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.storage.FileEntry;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** What is committed when, with a folder and a clock that exist only here. Times are in milliseconds. */
class IntakeTest {
    private static final String ROOT = "/data";
    private static final Inspection GOOD =
            new Inspection.Parquet(1, List.of(new Field("X", DataType.INTEGER)), Set.of());
    private static final Inspection UNFINISHED = new Inspection.Unfinished("no footer");

    private final SortedMap<String, FileEntry> folder = new TreeMap<>();
    private final Map<FileEntry, Inspection> inspections = new HashMap<>();
    private Catalog catalog;
    private Differences differences = Differences.NONE;
    private Instant now = Instant.EPOCH;
    private boolean staging;

    @Test
    void oldFilesNeedNoWait() {
        declare(false);
        write("day=1/a");
        now = now.plusSeconds(60);

        look();

        assertThat(files()).containsExactly("day=1/a");
    }

    @Test
    void aNewFileWaitsForStillnessUnlessSomeoneAsks() {
        start("day=1/a");
        write("day=1/b");
        watch(500);
        assertThat(files()).containsExactly("day=1/a");
        watch(500);
        assertThat(files()).containsExactly("day=1/a", "day=1/b");

        write("day=2/c");
        write("day=2/d", UNFINISHED);
        assertThat(ask().answers(now)).isTrue();
        assertThat(files()).containsExactly("day=1/a", "day=1/b", "day=2/c");
    }

    @Test
    void aPartitionThatIsAppendedToWithoutPauseStaysWithinTheBound() {
        start("day=1/a");
        for (int i = 0; i < 60; i++) {
            write("day=1/part" + i);
            write("day=1/part" + (i + 1), UNFINISHED);
            watch(500);
            if (i >= 8) {
                assertThat(files()).contains("day=1/part" + (i - 8));
            }
        }
    }

    @Test
    void deleteThenWriteIsOneCommitHoweverSlowTheWriter() {
        start("day=1/old", "day=2/other");
        long commits = table().commits();
        remove("day=1/old");
        watch(500);
        for (int i = 0; i < 20; i++) {
            write("day=1/new" + i);
            watch(500);
        }
        write("day=1/last", UNFINISHED);
        watch(5000);
        assertThat(ask().answers(now)).isFalse();
        write("day=1/last");
        watch(1500);

        assertThat(table().commits()).isEqualTo(commits + 1);
        assertThat(files()).hasSize(22).doesNotContain("day=1/old");
    }

    @Test
    void writeThenDeleteNeverShowsBoth() {
        start("day=1/old");
        write("day=1/new");
        watch(500);
        remove("day=1/old");
        watch(1000);
        assertThat(files()).containsExactly("day=1/old");
        watch(500);
        assertThat(files()).containsExactly("day=1/new");
    }

    @Test
    void anOverwriteOfTheWholeTableIsOneCommit() {
        start("day=1/a", "day=2/a", "day=3/a");
        long commits = table().commits();
        folder.clear();
        staging = true;
        watch(15_000);
        for (int day = 1; day <= 12; day++) {
            write("day=" + day + "/b");
            watch(500);
        }
        watch(1000);

        assertThat(table().commits()).isEqualTo(commits + 1);
        assertThat(files()).hasSize(12);
    }

    @Test
    void rowsThatMoveToAnotherPartitionAreNeverCountedTwice() {
        start("day=1/a", "day=2/b");
        remove("day=1/a");
        write("day=3/a");

        Instant askedAt = now;
        assertThat(ask().answers(askedAt)).isFalse();
        assertThat(files()).containsExactly("day=1/a", "day=2/b");

        now = now.plusMillis(1000);
        assertThat(look(askedAt).answers(askedAt)).isTrue();
        assertThat(files()).containsExactly("day=2/b", "day=3/a");
    }

    @Test
    void aRemovalIsNotHeldForEverByAWriterThatNeverPauses() {
        start("day=1/a", "day=2/a", "day=2/b");
        remove("day=1/a");
        remove("day=2/a");
        for (int i = 0; i < 8; i++) {
            write("day=2/part" + i);
            watch(500);
        }

        assertThat(files()).doesNotContain("day=1/a", "day=2/a").contains("day=2/b", "day=2/part0");
    }

    @Test
    void aFileThatIsRewrittenInPlaceIsNeverDroppedMeanwhile() {
        start("day=1/a", "day=1/b");
        long commits = table().commits();
        for (int i = 0; i < 100; i++) {
            write("day=1/a", UNFINISHED);
            watch(500);
        }

        assertThat(table().commits()).isEqualTo(commits);
    }

    @Test
    void aStorageClockThatIsOffNeitherHastensNorStallsAFile() {
        start("day=1/a");
        put("day=2/ahead", now.plusSeconds(3600), GOOD);
        put("day=3/behind", now.minusSeconds(3600), GOOD);
        watch(500);
        assertThat(files()).hasSize(1);
        watch(1000);
        assertThat(files()).hasSize(3);
    }

    @Test
    void filesThatCannotBeReadAreRecordedWithTheReason() {
        start();
        write("day=1/truncated", UNFINISHED);
        write("day=2/readme", new Inspection.Foreign("not Parquet"));
        write("day=3/text", new Inspection.Parquet(1, List.of(new Field("x", DataType.VARCHAR)), Set.of()));
        write(
                "day=4/fine",
                new Inspection.Parquet(
                        1, List.of(new Field("day", DataType.VARCHAR), new Field("extra", DataType.NESTED)), Set.of()));
        watch(9000);
        assertThat(files()).doesNotContain("day=1/truncated");
        watch(1000);

        assertThat(problemOf("1")).isEqualTo("no footer");
        assertThat(problemOf("2")).isEqualTo("not Parquet");
        assertThat(problemOf("3")).contains("/data/day=3/text", "VARCHAR", "BIGINT");
        assertThat(problemOf("4")).isNull();
    }

    @Test
    void aFileWithNoPartitionFailsTheTableUntilItGoes() {
        start("day=1/a");
        for (String stray : List.of("top", "day=1/deep/b", "day=1/hour=2/b", "month=1/b", "day=monday/b")) {
            write(stray);
            watch(1000);
            assertThat(table().external().problem()).contains(ROOT + "/" + stray);
            remove(stray);
            watch(500);
            assertThat(table().external().problem()).isNull();
        }
    }

    @Test
    void aFileThatCannotBeOpenedFailsTheTableAtOnceForSomeoneWhoAsks() {
        start("day=1/a");
        write("day=1/a", new Inspection.Inaccessible("permission denied"));

        assertThat(ask().answers(now)).isTrue();
        assertThat(table().external().problem()).isEqualTo("permission denied");
    }

    @Test
    void aTableThatWaitsForSuccessGoesByMarkersAlone() {
        declare(true);
        write("day=1/a");
        write("day=2/a");
        watch(60_000);
        assertThat(files()).isEmpty();

        write("day=1/_SUCCESS");
        ask();
        assertThat(files()).containsExactly("day=1/a");
        write("_SUCCESS");
        watch(1000);
        assertThat(files()).containsExactly("day=1/a", "day=2/a");

        remove("day=1/a");
        write("day=2/a");
        write("day=3/a");
        long commits = table().commits();
        watch(60_000);
        assertThat(ask().answers(now)).isTrue();
        assertThat(table().commits()).isEqualTo(commits);

        write("_SUCCESS");
        ask();
        assertThat(files()).containsExactly("day=2/a", "day=3/a");
        assertThat(table().commits()).isEqualTo(commits + 1);
    }

    @Test
    void aMarkerFromBeforeARestartDoesNotVouchForALaterRemoval() {
        declare(true);
        write("day=1/a");
        watch(500);
        write("_SUCCESS");
        watch(1000);
        remove("day=1/a");
        differences = Differences.NONE;

        watch(60_000);
        assertThat(files()).containsExactly("day=1/a");
        write("_SUCCESS");
        ask();
        assertThat(files()).isEmpty();
    }

    private void declare(boolean waitForSuccess) {
        catalog = Catalog.EMPTY.apply(List.of(new Change.CreateTable(
                new QualifiedName("default", "t"),
                List.of(new TableColumn(0, "x", DataType.BIGINT), new TableColumn(1, "day", DataType.INTEGER)),
                List.of(1),
                new ExternalSource(ROOT, waitForSuccess, null),
                List.of(),
                false)));
    }

    /** A table that has had these files for a while. */
    private void start(String... paths) {
        declare(false);
        Arrays.stream(paths).forEach(this::write);
        watch(60_000);
    }

    private void write(String path) {
        write(path, GOOD);
    }

    private void write(String path, Inspection inspection) {
        put(path, now, inspection);
    }

    private void put(String path, Instant changedAt, Inspection inspection) {
        FileEntry file = new FileEntry(ROOT + "/" + path, 1, "version " + inspections.size(), changedAt);
        folder.put(path, file);
        inspections.put(file, inspection);
    }

    private void remove(String path) {
        folder.remove(path);
    }

    /** Lets time pass, with a background look every half second. */
    private void watch(int millis) {
        for (int passed = 0; passed < millis; passed += 500) {
            now = now.plusMillis(500);
            look();
        }
    }

    private void look() {
        look(null);
    }

    private Intake.Decision ask() {
        return look(now);
    }

    private Intake.Decision look(Instant askedAt) {
        Map<Boolean, List<FileEntry>> byIsMarker = folder.values().stream()
                .collect(Collectors.partitioningBy(file -> file.path().endsWith("_SUCCESS")));
        differences =
                differences.next(table(), new Listing(now, now, byIsMarker.get(false), byIsMarker.get(true), staging));
        Intake.Decision decision =
                Intake.decide(new Survey(table(), differences, inspections, Pace.DEFAULT), Pace.DEFAULT, askedAt);
        if (decision.change() != null) {
            catalog = catalog.apply(List.of(decision.change()));
        }
        return decision;
    }

    private Table table() {
        return catalog.all(Table.class).getFirst();
    }

    private String problemOf(String day) {
        return table().partition(List.of(day)).files().getFirst().problem();
    }

    private List<String> files() {
        return table().partitions().values().stream()
                .flatMap(partition -> partition.files().stream())
                .map(file -> file.path().substring(ROOT.length() + 1))
                .sorted()
                .toList();
    }
}
