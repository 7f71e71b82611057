package dev.aviary.node.cli;

import dev.aviary.coordinator.session.Setting;
import dev.aviary.coordinator.session.Settings;
import dev.aviary.node.DataFolder;
import dev.aviary.node.NodeConfig;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.ValueText;
import dev.aviary.worker.WorkerConfig;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that may run a node. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class NodeOptions {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,6})([kmgt])(?:i?b)?", Pattern.CASE_INSENSITIVE);

    @Option(
            names = "--data",
            paramLabel = "DIR",
            defaultValue = "${env:AVIARY_DATA:-aviary-data}",
            description = "The data folder (AVIARY_DATA; now ${DEFAULT-VALUE}).")
    Path data;

    /** Never read here: the launcher turns it into the JVM's limits. */
    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            description =
                    "The most that the process may hold, such as 8g (AVIARY_MEMORY; by default 60%% of the machine's).")
    @Nullable
    String memory;

    @Option(
            names = "--cache",
            paramLabel = "SIZE",
            defaultValue = "${env:AVIARY_CACHE}",
            description = "The part of that for cached columns (AVIARY_CACHE; by default half of the heap).")
    @Nullable
    String cache;

    @Option(
            names = "--set",
            paramLabel = "NAME=VALUE",
            split = ",",
            defaultValue = "${env:AVIARY_SET}",
            description = "A setting's default for every session (AVIARY_SET).")
    @Nullable
    Map<String, String> settings;

    /** An empty variable counts as unset, as it does in most deployment tools. */
    static @Nullable String variable(String name) {
        String value = System.getenv(name);
        return value == null || value.isEmpty() ? null : value;
    }

    static long bytes(String size) {
        Matcher parts = SIZE.matcher(size);
        if (!parts.matches()) {
            throw new AviaryException(
                    ErrorCode.INVALID_ARGUMENT,
                    "--cache takes a size such as 4g or 512m, not " + ValueText.quote(size));
        }
        return Long.parseLong(parts.group(1))
                << (10 * (1 + "kmgt".indexOf(parts.group(2).toLowerCase(Locale.ROOT))));
    }

    DataFolder folder() {
        return new DataFolder(data);
    }

    NodeConfig config(String bind, int flightPort, int httpPort) {
        WorkerConfig workers =
                NodeConfig.workersFor(Runtime.getRuntime().maxMemory(), cache == null ? null : bytes(cache));
        return NodeConfig.of(data, bind, flightPort, httpPort, variable("AVIARY_ADMIN_PASSWORD"), defaults(), workers);
    }

    private Settings defaults() {
        Settings defaults = Settings.DEFAULT;
        if (settings != null) {
            for (Map.Entry<String, String> setting : settings.entrySet()) {
                defaults = Setting.named(setting.getKey().strip()).set(defaults, setting.getValue());
            }
        }
        return defaults;
    }
}
