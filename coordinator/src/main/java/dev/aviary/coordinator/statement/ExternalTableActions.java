package dev.aviary.coordinator.statement;

import dev.aviary.coordinator.session.Scope;
import dev.aviary.coordinator.sql.Lookup;
import dev.aviary.coordinator.sql.Statement;
import dev.aviary.coordinator.table.ExternalTableSpec;
import dev.aviary.coordinator.table.ExternalTables;
import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.error.AviaryException;
import java.util.List;

/** CREATE EXTERNAL TABLE and REFRESH TABLE. */
final class ExternalTableActions {
    private final Snapshots snapshots;
    private final Definitions definitions;
    private final ExternalTables externalTables;

    ExternalTableActions(Snapshots snapshots, Definitions definitions, ExternalTables externalTables) {
        this.snapshots = snapshots;
        this.definitions = definitions;
        this.externalTables = externalTables;
    }

    void create(Statement.CreateExternalTable create, Scope scope) {
        List<ExternalTableSpec.PartitionKey> keys = create.partitionedBy().stream()
                .map(column -> new ExternalTableSpec.PartitionKey(column.name().text(), column.type()))
                .toList();
        definitions.create(
                create.name(),
                create.ifExists(),
                scope,
                (name, replace) -> externalTables.define(new ExternalTableSpec(
                        name,
                        TableShape.fields(create.columns()),
                        keys,
                        create.location(),
                        create.options(),
                        replace)));
    }

    void refresh(Statement.RefreshTable refresh, Scope scope) {
        Table table = Lookup.relation(snapshots.latest(), refresh.table(), scope.database(), Table.class);
        AviaryException.await(externalTables.lookAgain(table.id()))
                .table(table.id())
                .checkListing();
    }
}
