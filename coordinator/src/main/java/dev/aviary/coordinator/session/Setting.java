package dev.aviary.coordinator.session;

import dev.aviary.coordinator.sql.NearNames;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings by the names that users know, and how their values read as text. */
public enum Setting {
    TIME_ZONE("TimeZone", "The zone in which a TIMESTAMP WITH TIME ZONE is read, shown and truncated"),
    USE_ANALYTICAL_VIEWS("use_analytical_views", "Whether queries may be answered from analytical views"),
    MAX_PARTITIONS_PER_REFRESH_INSERT("max_partitions_per_refresh_insert", "Partitions in one refresh batch"),
    NUMBER_OF_INSERTS_FOR_REFRESH("number_of_inserts_for_refresh", "Commits to a base table that start a refresh"),
    REFRESH_RESTARTABILITY("refresh_restartability", "Whether a refresh commits each batch, or only at its end");

    private final String sqlName;
    private final String description;

    Setting(String sqlName, String description) {
        this.sqlName = sqlName;
        this.description = description;
    }

    /** Matches in any letter case, and takes {@code time_zone} for {@code TimeZone}. */
    public static @Nullable Setting find(String name) {
        for (Setting setting : values()) {
            if (setting.sqlName.equalsIgnoreCase(name) || setting.name().equalsIgnoreCase(name)) {
                return setting;
            }
        }
        return null;
    }

    /** @throws AviaryException if there is none, with a near name */
    public static Setting named(String name) {
        Setting setting = find(name);
        if (setting == null) {
            List<String> names = Stream.of(values()).map(Setting::sqlName).toList();
            String hint = NearNames.hint(name, names);
            throw new AviaryException(
                    ErrorCode.NOT_FOUND,
                    "There is no setting named \"" + name + "\"" + (hint.isEmpty() ? ". SHOW ALL lists them" : hint));
        }
        return setting;
    }

    public String sqlName() {
        return sqlName;
    }

    public String description() {
        return description;
    }

    public String get(Settings settings) {
        return switch (this) {
            case TIME_ZONE -> settings.timeZone().getId();
            case USE_ANALYTICAL_VIEWS -> String.valueOf(settings.useAnalyticalViews());
            case MAX_PARTITIONS_PER_REFRESH_INSERT -> String.valueOf(settings.maxPartitionsPerRefreshInsert());
            case NUMBER_OF_INSERTS_FOR_REFRESH -> String.valueOf(settings.numberOfInsertsForRefresh());
            case REFRESH_RESTARTABILITY -> String.valueOf(settings.refreshRestartability());
        };
    }

    /** @throws AviaryException if the value does not fit */
    public Settings set(Settings old, String text) {
        String value = text.strip();
        return new Settings(
                this == TIME_ZONE ? zone(value) : old.timeZone(),
                this == USE_ANALYTICAL_VIEWS ? truth(value) : old.useAnalyticalViews(),
                this == MAX_PARTITIONS_PER_REFRESH_INSERT ? count(value) : old.maxPartitionsPerRefreshInsert(),
                this == NUMBER_OF_INSERTS_FOR_REFRESH ? count(value) : old.numberOfInsertsForRefresh(),
                this == REFRESH_RESTARTABILITY ? truth(value) : old.refreshRestartability());
    }

    private ZoneId zone(String value) {
        Set<String> regions = ZoneId.getAvailableZoneIds();
        try {
            return ZoneId.of(
                    regions.stream().filter(value::equalsIgnoreCase).findAny().orElse(value));
        } catch (DateTimeException _) {
            throw refusal("a zone such as Europe/Paris or +05:30", value, NearNames.hint(value, regions));
        }
    }

    private boolean truth(String value) {
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "true", "on", "yes", "1" -> true;
            case "false", "off", "no", "0" -> false;
            default -> throw refusal("true or false", value, "");
        };
    }

    private int count(String value) {
        if (!value.matches("0*[1-9][0-9]{0,8}")) {
            throw refusal("a whole number from 1 to 999999999", value, "");
        }
        return Integer.parseInt(value);
    }

    private AviaryException refusal(String wanted, String value, String hint) {
        return new AviaryException(
                ErrorCode.INVALID_ARGUMENT, "%s must be %s, not \"%s\"%s".formatted(sqlName, wanted, value, hint));
    }
}
