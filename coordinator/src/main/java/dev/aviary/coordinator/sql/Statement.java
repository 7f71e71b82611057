package dev.aviary.coordinator.sql;

import dev.aviary.shared.catalog.ViewQuery;
import dev.aviary.shared.type.DataType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a statement asks for. Its syntax is checked, apart from that of a query inside it; its names are not. */
public sealed interface Statement {
    /** What a CREATE does if the name is taken: nothing written, IF NOT EXISTS, or OR REPLACE. */
    enum IfExists {
        FAIL,
        KEEP,
        REPLACE
    }

    enum RelationKind {
        TABLE,
        VIEW,
        ANALYTICAL_VIEW
    }

    record ColumnDefinition(Name name, DataType type) {}

    /** An entry of PARTITIONED BY. With a type it declares a new column; without, it names one. */
    record PartitionColumn(Name name, @Nullable DataType type) {}

    record Query(QueryText query) implements Statement {}

    record Explain(QueryText query, boolean analyze) implements Statement {}

    /** @param columns empty for all of the table's, in order */
    record Insert(RelationName table, List<Name> columns, QueryText query) implements Statement {}

    record CreateDatabase(Name name, boolean ifNotExists) implements Statement {}

    record DropDatabase(Name name, boolean ifExists, boolean cascade) implements Statement {}

    record Use(Name database) implements Statement {}

    /**
     * Has either columns or a query.
     *
     * @param options from TBLPROPERTIES or WITH, by lower-case key
     */
    record CreateTable(
            RelationName name,
            IfExists ifExists,
            List<ColumnDefinition> columns,
            List<PartitionColumn> partitionedBy,
            Map<String, String> options,
            @Nullable QueryText query)
            implements Statement {}

    /**
     * @param columns empty to infer them from the files
     * @param options from TBLPROPERTIES or WITH, by lower-case key
     */
    record CreateExternalTable(
            RelationName name,
            IfExists ifExists,
            List<ColumnDefinition> columns,
            List<PartitionColumn> partitionedBy,
            String location,
            Map<String, String> options)
            implements Statement {}

    /** What the two kinds of view have in common. */
    sealed interface ViewDefinition extends Statement {
        RelationName name();

        IfExists ifExists();

        /** Empty to keep the query's own names. */
        List<Name> columns();

        QueryText query();

        /** The form that the catalog stores. */
        default ViewQuery stored(String currentDatabase) {
            return new ViewQuery(query().sql(), currentDatabase, Name.texts(columns()));
        }
    }

    record CreateView(RelationName name, IfExists ifExists, List<Name> columns, QueryText query)
            implements ViewDefinition {}

    /**
     * @param manual whether it says REFRESH MANUAL
     * @param every the interval of REFRESH EVERY, if it says so
     */
    record CreateAnalyticalView(
            RelationName name,
            IfExists ifExists,
            List<Name> columns,
            List<Name> partitionedBy,
            boolean manual,
            @Nullable Duration every,
            QueryText query)
            implements ViewDefinition {}

    record Drop(RelationKind kind, RelationName name, boolean ifExists) implements Statement {}

    record RefreshTable(RelationName table) implements Statement {}

    /** @param view null for all analytical views */
    record RefreshViews(@Nullable RelationName view, boolean full) implements Statement {}

    /** {@code SET TIME ZONE x} sets "TimeZone". The value is its text, without quotes. */
    record Set(Name setting, String value) implements Statement {}

    /** Also {@code SET x TO DEFAULT}. The setting is null for {@code RESET ALL}. */
    record Reset(@Nullable Name setting) implements Statement {}

    /** The setting is null for {@code SHOW ALL}. */
    record ShowSettings(@Nullable Name setting) implements Statement {}

    record ShowDatabases() implements Statement {}

    /** @param database that of {@code FROM} or {@code IN}; null for the current one */
    record ShowTables(@Nullable Name database) implements Statement {}

    /** @param database that of {@code FROM} or {@code IN}; null for the current one */
    record ShowViews(@Nullable Name database) implements Statement {}

    record ShowAnalyticalViews() implements Statement {}

    record ShowPartitions(RelationName table) implements Statement {}

    /** Also {@code SHOW COLUMNS FROM}. */
    record Describe(RelationName relation) implements Statement {}

    record DescribeQuery(QueryText query) implements Statement {}
}
