package dev.aviary.coordinator.sql.parse;

import dev.aviary.coordinator.sql.Name;
import dev.aviary.coordinator.sql.NearNames;
import dev.aviary.coordinator.sql.Position;
import dev.aviary.coordinator.sql.QueryText;
import dev.aviary.coordinator.sql.RelationName;
import dev.aviary.coordinator.sql.Statement;
import dev.aviary.coordinator.sql.Statement.ColumnDefinition;
import dev.aviary.coordinator.sql.Statement.IfExists;
import dev.aviary.coordinator.sql.Statement.PartitionColumn;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.DataType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gathers the clauses of a CREATE, which come in any order, and checks that they fit together. */
final class Clauses {
    private static final SortedMap<String, Duration> PERIODS = new TreeMap<>(Map.of(
            "MILLISECOND", Duration.ofMillis(1),
            "SECOND", Duration.ofSeconds(1),
            "MINUTE", Duration.ofMinutes(1),
            "HOUR", Duration.ofHours(1),
            "DAY", Duration.ofDays(1),
            "WEEK", Duration.ofDays(7)));

    private final Set<String> seen = new HashSet<>();
    private final List<ColumnDefinition> columns = new ArrayList<>();
    private final List<PartitionColumn> partitionedBy = new ArrayList<>();
    private final Map<String, String> options = new LinkedHashMap<>();
    private IfExists ifExists = IfExists.FAIL;
    private @Nullable Name location;

    void once(Name keyword) {
        if (!seen.add(Catalog.fold(keyword.text()))) {
            throw invalid(
                    keyword.position(), "The " + keyword.text().toUpperCase(Locale.ROOT) + " clause is given twice");
        }
    }

    IfExists ifExists() {
        return ifExists;
    }

    void ifExists(IfExists choice, Name keyword) {
        if (ifExists != IfExists.FAIL) {
            throw invalid(keyword.position(), "OR REPLACE and IF NOT EXISTS contradict each other");
        }
        ifExists = choice;
    }

    void column(Name name, DataType type) {
        if (columns.size() == SqlLimits.COLUMNS) {
            throw SqlLimits.exceeded(name.position(), SqlLimits.COLUMNS, "columns");
        }
        columns.add(new ColumnDefinition(name, type));
    }

    void partitionColumn(Name name, @Nullable DataType type) {
        partitionedBy.add(new PartitionColumn(name, type));
    }

    void location(Name path) {
        location = path;
    }

    void option(Name key, String value) {
        if (options.put(Catalog.fold(key.text()), value) != null) {
            throw invalid(key.position(), "The option \"" + key + "\" is given twice");
        }
    }

    Statement database(Name name) {
        if (ifExists == IfExists.REPLACE) {
            throw invalid(name.position(), "OR REPLACE does not apply to a database; drop it first");
        }
        return new Statement.CreateDatabase(name, ifExists == IfExists.KEEP);
    }

    Statement table(RelationName name, @Nullable QueryText query) {
        if (location != null) {
            throw invalid(location.position(), "Only CREATE EXTERNAL TABLE takes a LOCATION");
        }
        if (columns.isEmpty() == (query == null)) {
            throw invalid(name.position(), "CREATE TABLE takes either a list of columns or AS and a query");
        }
        return new Statement.CreateTable(name, ifExists, columns(), partitionedBy(), Map.copyOf(options), query);
    }

    Statement externalTable(RelationName name, @Nullable QueryText query) {
        if (query != null) {
            throw invalid(
                    query.position(), "An external table reads files that exist, so it cannot be made AS a query");
        }
        if (location == null || location.text().isEmpty()) {
            throw invalid(name.position(), "An external table needs a LOCATION '...' that names its folder or file");
        }
        return new Statement.CreateExternalTable(
                name, ifExists, columns(), partitionedBy(), location.text(), Map.copyOf(options));
    }

    private List<ColumnDefinition> columns() {
        distinct(columns.stream().map(ColumnDefinition::name).toList());
        return List.copyOf(columns);
    }

    private List<PartitionColumn> partitionedBy() {
        distinct(partitionedBy.stream().map(PartitionColumn::name).toList());
        return List.copyOf(partitionedBy);
    }

    static List<Name> distinct(List<Name> names) {
        Set<String> folded = new HashSet<>();
        for (Name name : names) {
            if (!folded.add(Catalog.fold(name.text()))) {
                throw invalid(name.position(), "Column \"" + name + "\" is named twice");
            }
        }
        return List.copyOf(names);
    }

    static void checkFormat(Name format) {
        if (!format.text().equalsIgnoreCase("PARQUET")) {
            String message = "STORED AS " + format + " is not supported: the format is always PARQUET";
            throw format.position().error(ErrorCode.NOT_SUPPORTED, message);
        }
    }

    static Duration period(Name amount, Name unit) {
        Duration one = PERIODS.get(Keywords.singular(unit.text()));
        if (one == null) {
            String message = "\"" + unit + "\" is not a unit from milliseconds to weeks";
            throw invalid(unit.position(), message + NearNames.hint(unit.text(), PERIODS.keySet()));
        }
        if (wholeNumber(amount) == 0) {
            throw invalid(amount.position(), "REFRESH EVERY takes a period longer than zero");
        }
        return one.multipliedBy(wholeNumber(amount));
    }

    static int wholeNumber(Name number) {
        if (!number.text().matches("[0-9]{1,9}")) {
            throw invalid(number.position(), "Expected a whole number of at most 9 digits");
        }
        return Integer.parseInt(number.text());
    }

    private static AviaryException invalid(Position position, String message) {
        return position.error(ErrorCode.INVALID_STATEMENT, message);
    }
}
