package dev.aviary.shared.catalog;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step from a catalog to the next: see {@link Catalog#apply}. Changes are what the journal stores, under the names
 * given here, so neither those names nor the fields' may change within a format version.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "change")
public sealed interface Change {
    @JsonTypeName("create-database")
    record CreateDatabase(String name) implements Change {}

    /** @param cascade drop what the database holds; without it, only an empty database can go */
    @JsonTypeName("drop-database")
    record DropDatabase(String name, boolean cascade) implements Change {}

    /**
     * Makes a table together with its first files.
     *
     * @param replace take the place of a table of that name, if there is one
     */
    @JsonTypeName("create-table")
    record CreateTable(
            QualifiedName name,
            List<TableColumn> columns,
            List<Integer> partitionColumnIds,
            @Nullable ExternalSource external,
            List<NewFile> files,
            boolean replace)
            implements Change {}

    @JsonTypeName("create-logical-view")
    record CreateLogicalView(QualifiedName name, ViewQuery query, boolean replace) implements Change {}

    @JsonTypeName("create-analytical-view")
    record CreateAnalyticalView(
            QualifiedName name,
            ViewQuery query,
            String timeZone,
            List<String> partitionedBy,
            RefreshPolicy policy,
            boolean replace)
            implements Change {}

    /** Drops a table or a view. The views that read it stay, and are invalid until its name resolves again. */
    @JsonTypeName("drop-relation")
    record DropRelation(long id) implements Change {}

    /**
     * Changes nothing, but has its commit refused if a table that the sender read has changed or gone since.
     *
     * @param tableCommits the {@link Table#commits()} that the sender saw
     */
    @JsonTypeName("require-unchanged")
    record RequireUnchanged(long tableId, long tableCommits) implements Change {}

    /** Appends to one of Aviary's own tables. */
    @JsonTypeName("add-files")
    record AddFiles(long tableId, List<NewFile> files) implements Change {}

    /**
     * Brings an external table into line with its folder. A replaced file is both removed and added.
     *
     * @param tableCommits the {@link Table#commits()} that the listing was compared with; refused if there are more
     * @param source the table's from now on
     */
    @JsonTypeName("update-listing")
    record UpdateListing(
            long tableId, long tableCommits, List<NewFile> added, List<RemovedFile> removed, ExternalSource source)
            implements Change {}

    /**
     * Stores and drops a view's states. State files get one id for each distinct path. It is no conflict if the base
     * files have changed meanwhile: the states say what they cover, and are then simply never used.
     *
     * @param tableId the table that the states were built from. If it has been dropped, they are not kept
     */
    @JsonTypeName("put-states")
    record PutStates(long viewId, long tableId, List<PartitionStates> put, List<Long> removedPartitionIds)
            implements Change {}

    @JsonTypeName("record-refresh")
    record RecordRefresh(long viewId, RefreshOutcome outcome) implements Change {}

    @JsonTypeName("set-password-hash")
    record SetPasswordHash(String user, String hash) implements Change {}

    /** Notes that retired files have been deleted from the warehouse. */
    @JsonTypeName("forget-files")
    record ForgetFiles(List<String> paths) implements Change {}
}
