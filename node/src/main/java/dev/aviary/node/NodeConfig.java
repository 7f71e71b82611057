package dev.aviary.node;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.aviary.coordinator.session.Settings;
import dev.aviary.coordinator.table.Pace;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.worker.WorkerConfig;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a node is set up.
 *
 * @param flightPort 0 for any free one, as for {@code httpPort}
 * @param firstAdminPassword used on a folder's first start only; if null, one is made and saved in the folder
 * @param defaults the settings with which every session starts
 * @param actors Pekko settings that take precedence over the built-in ones
 */
public record NodeConfig(
        Path data,
        String bind,
        int flightPort,
        int httpPort,
        @Nullable String firstAdminPassword,
        Settings defaults,
        WorkerConfig workers,
        Pace pace,
        Config actors) {
    public static final String LOOPBACK = "127.0.0.1";

    private static final int DEFAULT_CACHE_PERCENT = 50;
    private static final int MAX_CACHE_PERCENT = 60;
    private static final int QUERY_PERCENT = 30;

    /**
     * Shares out the heap. What the cache and the queries leave is for the catalog, the planner and the collector.
     *
     * @param cacheBytes null for the default
     */
    public static WorkerConfig workersFor(long heapBytes, @Nullable Long cacheBytes) {
        long percent = heapBytes / 100;
        if (cacheBytes != null && cacheBytes > percent * MAX_CACHE_PERCENT) {
            throw new AviaryException(
                    ErrorCode.INVALID_ARGUMENT,
                    "A cache of %dm does not fit: this much memory allows %dm. Lower --cache or raise --memory"
                            .formatted(cacheBytes >> 20, (percent * MAX_CACHE_PERCENT) >> 20));
        }
        return new WorkerConfig(
                Objects.requireNonNullElse(cacheBytes, percent * DEFAULT_CACHE_PERCENT),
                percent * QUERY_PERCENT,
                Runtime.getRuntime().availableProcessors());
    }

    /** The configuration of a node that users run, as opposed to one that a test tunes. */
    public static NodeConfig of(
            Path data,
            String bind,
            int flightPort,
            int httpPort,
            @Nullable String firstAdminPassword,
            Settings defaults,
            WorkerConfig workers) {
        return new NodeConfig(
                data,
                bind,
                flightPort,
                httpPort,
                firstAdminPassword,
                defaults,
                workers,
                Pace.DEFAULT,
                ConfigFactory.empty());
    }
}
