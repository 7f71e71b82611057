package dev.aviary.loadtests.events;

import dev.aviary.loadtests.harness.AviaryServer;
import dev.aviary.loadtests.harness.Query;
import dev.aviary.loadtests.harness.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * What the parts of one run share.
 *
 * @param scratch an empty folder, removed afterwards
 * @param runs how many timed runs make a median
 * @param queryNames the queries to run, or none for all
 */
record EventsRun(EventsData data, Path scratch, Report report, int runs, Set<String> queryNames) {
    List<Query> chosen(List<Query> queries) {
        return queries.stream()
                .filter(query -> queryNames.isEmpty() || queryNames.contains(query.name()))
                .toList();
    }

    Path newDataFolder() throws IOException {
        return Files.createTempDirectory(scratch, "server");
    }

    /** A new server with nothing declared. */
    AviaryServer startServer(String... options) throws IOException {
        return AviaryServer.start(newDataFolder(), options);
    }

    /** Reports a server's peak so far against a limit such as {@code 4g}. */
    void reportMemory(String name, AviaryServer server, String limit) throws IOException {
        Long peak = server.peakResidentBytes();
        if (peak == null) {
            report.measure(name, "not known on this system");
            return;
        }
        long limitBytes = Long.parseLong(limit.substring(0, limit.length() - 1)) << (limit.endsWith("g") ? 30 : 20);
        report.measure(
                name,
                "peak " + Report.megabytes(peak),
                "within --memory, " + Report.megabytes(limitBytes),
                peak <= limitBytes);
    }
}
