package dev.aviary.loadtests.harness;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Map;

/** The peer, in this process, on every core, with its caches on. */
public final class DuckDb {
    /** Aviary's default takes 60%, and the files need the rest. */
    private static final int MEMORY_PERCENT = 30;

    private DuckDb() {}

    /** Connections to one file share one instance, and so one memory limit. */
    public static Database open(String name, Path file) {
        long machineBytes =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        Database database = Database.connect(
                name,
                "jdbc:duckdb:" + file,
                Map.of(
                        "threads",
                        String.valueOf(Runtime.getRuntime().availableProcessors()),
                        "memory_limit",
                        (machineBytes >> 20) * MEMORY_PERCENT / 100 + "MiB",
                        "autoinstall_known_extensions",
                        "false"));
        database.run("SET parquet_metadata_cache = true");
        return database;
    }

    /** A connection on which {@code table} means a folder of Parquet files, whatever the file itself holds. */
    public static Database overParquet(String name, Path file, String table, Path folder) {
        Database database = open(name, file);
        database.run("CREATE TEMPORARY VIEW %s AS FROM read_parquet(%s, hive_partitioning = true)"
                .formatted(table, Database.literal(folder.resolve("**/*.parquet"))));
        return database;
    }
}
