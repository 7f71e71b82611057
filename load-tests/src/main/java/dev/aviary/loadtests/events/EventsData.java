package dev.aviary.loadtests.events;

import dev.aviary.loadtests.harness.Database;
import dev.aviary.loadtests.harness.DuckDb;
import dev.aviary.loadtests.harness.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Locale;

/** The events table on disk, in each form that the suite needs. Each is written by DuckDB when first asked for, once. */
final class EventsData {
    /** Part of the folder's name, so that a change to the generator never meets old files. */
    private static final int VERSION = 1;

    /** A copy of the table as Parquet files, one to a partition. */
    enum Layout {
        SNAPPY("snappy", EventsGenerator.DAYS),
        ZSTD("zstd", EventsGenerator.DAYS),
        /** Each day is cut into 13 or 14 slots of time. */
        MANY_PARTITIONS("snappy", 5000);

        private final String codec;
        private final int partitions;

        Layout(String codec, int partitions) {
            this.codec = codec;
            this.partitions = partitions;
        }

        private boolean slotted() {
            return partitions > EventsGenerator.DAYS;
        }
    }

    private final Path folder;
    private final EventsGenerator generator;

    EventsData(Path cache, long rows) throws IOException {
        this.folder = Files.createDirectories(cache.resolve("events-v%d-%d".formatted(VERSION, rows)));
        this.generator = new EventsGenerator(rows);
    }

    Path folder() {
        return folder;
    }

    /** DuckDB on its own table. */
    Database duckDbTable() {
        Database duckDb = DuckDb.open("DuckDB (table)", databaseFile());
        if (duckDb.run("SELECT count(*) FROM duckdb_tables() WHERE table_name = 'events'")
                        .number(0)
                == 0) {
            System.err.println("Generating DuckDB's table in " + folder + " ...");
            duckDb.run("CREATE TABLE events AS " + generator.select(0, EventsGenerator.DAYS));
            duckDb.run("CHECKPOINT");
        }
        return duckDb;
    }

    /** DuckDB on a folder of Parquet files. */
    Database duckDbOver(Path files) {
        return DuckDb.overParquet("DuckDB (Parquet)", databaseFile(), "events", files);
    }

    Path files(Layout layout) throws IOException {
        Path files = folder.resolve(layout.name().toLowerCase(Locale.ROOT));
        if (!Files.exists(files)) {
            Path unfinished = folder.resolve("unfinished");
            Folders.delete(unfinished);
            try (Database duckDb = duckDbTable()) {
                System.err.println("Writing " + files + " ...");
                for (int day = 0; day < EventsGenerator.DAYS; day++) {
                    copyDay(duckDb, layout, day, unfinished);
                }
            }
            Files.move(unfinished, files);
        }
        return files;
    }

    /** Adds a day after the year to a copy of the Snappy files, as one new file, and returns its number of rows. */
    long addDay(Database duckDb, Path files, int daysAfterYear) throws IOException {
        int day = EventsGenerator.DAYS + daysAfterYear;
        write(duckDb, "(" + generator.select(day, day + 1) + ")", Layout.SNAPPY, dayFolder(files, day));
        return generator.firstRow(day + 1) - generator.firstRow(day);
    }

    /** Declares Aviary's table anew. Its files get new ids, so nothing of them is cached. */
    static void declare(Database aviary, Layout layout, Path files) {
        aviary.run("DROP TABLE IF EXISTS events");
        aviary.run("""
                CREATE EXTERNAL TABLE events (
                    event_id STRING, app_id STRING, time TIMESTAMP, user_id STRING, device_id STRING, platform STRING,
                    sdk_version STRING, version_code INT, duration_ms INT, revenue DECIMAL(10, 2))
                PARTITIONED BY (year INT, month INT, day INT%s) LOCATION %s""".formatted(layout.slotted() ? ", slot INT" : "", Database.literal(files)));
    }

    private static void copyDay(Database duckDb, Layout layout, int day, Path files) throws IOException {
        int slots =
                (day + 1) * layout.partitions / EventsGenerator.DAYS - day * layout.partitions / EventsGenerator.DAYS;
        LocalDateTime midnight = EventsGenerator.FIRST_DAY.plusDays(day).atStartOfDay();
        long daySeconds = Duration.ofDays(1).toSeconds();
        for (int slot = 0; slot < slots; slot++) {
            String rows = "events WHERE time >= '%s' AND time < '%s'"
                    .formatted(
                            midnight.plusSeconds(daySeconds * slot / slots),
                            midnight.plusSeconds(daySeconds * (slot + 1) / slots));
            Path partition = dayFolder(files, day);
            write(duckDb, rows, layout, layout.slotted() ? partition.resolve("slot=" + slot) : partition);
        }
    }

    /** Writes under a hidden name first, so that a server that watches the folder sees the file whole. */
    private static void write(Database duckDb, String rows, Layout layout, Path partition) throws IOException {
        Path hidden = Files.createDirectories(partition).resolve(".unfinished");
        duckDb.run("COPY (SELECT * EXCLUDE (year, month, day) FROM %s) TO %s (FORMAT parquet, COMPRESSION %s)"
                .formatted(rows, Database.literal(hidden), layout.codec));
        Files.move(hidden, partition.resolve("data.parquet"));
    }

    static Path dayFolder(Path files, int day) {
        LocalDate date = EventsGenerator.FIRST_DAY.plusDays(day);
        return files.resolve(
                "year=%d/month=%d/day=%d".formatted(date.getYear(), date.getMonthValue(), date.getDayOfMonth()));
    }

    private Path databaseFile() {
        return folder.resolve("peer.duckdb");
    }
}
