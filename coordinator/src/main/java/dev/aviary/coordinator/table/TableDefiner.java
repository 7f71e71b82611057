package dev.aviary.coordinator.table;

import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.ExternalSource;
import dev.aviary.shared.catalog.NewFile;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.storage.FileEntry;
import dev.aviary.shared.storage.FileStore;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.ValueText;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.pcollections.TreePMap;

/** Turns {@code CREATE EXTERNAL TABLE} into the one change that makes the table with its first listing. */
final class TableDefiner {
    private static final String WAIT_FOR_SUCCESS = "wait_for_success";

    /** What Hive, Impala and Athena note about a table, none of which changes how it is read. */
    private static final Set<String> IGNORED_OPTIONS = Set.of(
            "classification",
            "comment",
            "external",
            "numfiles",
            "numrows",
            "parquet.compression",
            "rawdatasize",
            "totalsize",
            "transient_lastddltime");

    private final FileStore store;
    private final Path warehouse;
    private final InstantSource clock;
    private final Pace pace;

    TableDefiner(FileStore store, Path warehouse, InstantSource clock, Pace pace) {
        this.store = store;
        this.warehouse = warehouse;
        this.clock = clock;
        this.pace = pace;
    }

    Change.CreateTable define(ExternalTableSpec spec) {
        ExternalSource source =
                new ExternalSource(Locations.resolve(spec.location(), warehouse), waitForSuccess(spec.options()), null);
        Listing listing;
        try {
            listing = Listing.take(store, source.location(), clock);
        } catch (AviaryException e) {
            // With its columns declared, a table may be made ahead of the job that first writes its folder.
            if (e.code() != ErrorCode.NOT_FOUND || spec.columns().isEmpty()) {
                throw e;
            }
            return create(
                    spec,
                    TableLayout.of(spec, source.location(), Map.of()),
                    source.withProblem(e.getMessage()),
                    List.of());
        }
        if (source.waitForSuccess()
                && listing.files().stream().anyMatch(file -> file.path().equals(source.location()))) {
            throw new AviaryException(
                    ErrorCode.INVALID_ARGUMENT,
                    WAIT_FOR_SUCCESS + " needs a folder, and " + source.location() + " is a file");
        }
        Map<FileEntry, Inspection> inspections = Inspection.ofAll(store, listing.files());
        TableLayout layout = TableLayout.of(spec, source.location(), fileColumns(spec, source, listing, inspections));

        Table empty =
                new Table(0, spec.name(), layout.columns(), layout.partitionColumnIds(), source, TreePMap.empty(), 0);
        Survey survey = new Survey(empty, Differences.NONE.next(empty, listing), inspections, pace);
        Change.UpdateListing first =
                Intake.decide(survey, pace, listing.endedAt()).change();
        return first == null
                ? create(spec, layout, source, List.of())
                : create(spec, layout, first.source(), first.added());
    }

    private static Change.CreateTable create(
            ExternalTableSpec spec, TableLayout layout, ExternalSource source, List<NewFile> files) {
        return new Change.CreateTable(
                spec.name(), layout.columns(), layout.partitionColumnIds(), source, files, spec.replace());
    }

    private static Map<String, Inspection.Parquet> fileColumns(
            ExternalTableSpec spec, ExternalSource source, Listing listing, Map<FileEntry, Inspection> inspections) {
        Map<String, Inspection.Parquet> columns = new LinkedHashMap<>();
        String cause = "it has no Parquet file yet";
        for (FileEntry file : listing.files()) {
            switch (Objects.requireNonNull(inspections.get(file))) {
                case Inspection.Parquet parquet -> columns.put(file.path(), parquet);
                case Inspection.Unreadable unreadable -> cause = unreadable.problem();
                case Inspection.Outdated _ -> {}
            }
        }
        if (spec.columns().isEmpty()
                && columns.values().stream().allMatch(file -> file.columns().isEmpty())) {
            throw new AviaryException(
                    listing.files().isEmpty() ? ErrorCode.NOT_FOUND : ErrorCode.BAD_FILE,
                    "Declare the columns, which cannot be inferred from " + source.location() + ": " + cause);
        }
        return columns;
    }

    private static boolean waitForSuccess(Map<String, String> options) {
        for (String option : options.keySet()) {
            if (!option.equals(WAIT_FOR_SUCCESS) && !IGNORED_OPTIONS.contains(option)) {
                throw new AviaryException(
                        ErrorCode.NOT_SUPPORTED,
                        "The option '%s' is not supported. An external table takes '%s'"
                                .formatted(option, WAIT_FOR_SUCCESS));
            }
        }
        String value = options.getOrDefault(WAIT_FOR_SUCCESS, "false");
        if (ValueText.tryParse(value, DataType.BOOLEAN, ZoneOffset.UTC) instanceof Boolean wait) {
            return wait;
        }
        throw new AviaryException(
                ErrorCode.INVALID_ARGUMENT, WAIT_FOR_SUCCESS + " is true or false, not " + ValueText.quote(value));
    }
}
