package dev.aviary.shared.coverage;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.aviary.shared.catalog.AnalyticalView;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.DataFile;
import dev.aviary.shared.catalog.PartitionStates;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.plan.Source;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * For each partition of a table, what a view's states answer for and what must come from the base.
 *
 * <p>States count only if they were built by the same definition and every file that they cover is still in the
 * partition. The files that they do not cover are the rest, so each row is counted on exactly one side.
 */
public final class Coverage {
    private static final int ROW_GROUP_BITS = 24;

    private static final Cache<AnalyticalView, Coverage> LATEST_BY_IDENTITY =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    private final PartitionIndex index;
    private final String definition;
    private final @Nullable PartitionStates[] states;
    private final List<List<DataFile>> uncovered;
    private final long[] stateRows;
    private final long[] statesIds;
    private final long[] uncoveredRows;
    private final BitSet behind = new BitSet();
    private boolean hasStates;

    private Coverage(PartitionIndex index, AnalyticalView view, String definition) {
        this.index = index;
        this.definition = definition;
        states = new PartitionStates[index.size()];
        uncovered = new ArrayList<>(index.size());
        stateRows = new long[index.size()];
        statesIds = new long[index.size()];
        uncoveredRows = new long[index.size()];
        for (int ordinal = 0; ordinal < index.size(); ordinal++) {
            List<DataFile> files = index.partition(ordinal).files();
            PartitionStates stored = view.states().get(index.id(ordinal));
            if (stored != null && stored.definition().equals(definition)) {
                Set<Long> covered = Set.copyOf(stored.coveredFileIds());
                List<DataFile> appended = files.stream()
                        .filter(file -> !covered.contains(file.id()))
                        .toList();
                if (files.size() - appended.size() == covered.size()) {
                    states[ordinal] = stored;
                    stateRows[ordinal] = stored.rows();
                    statesIds[ordinal] = stored.file().id() << ROW_GROUP_BITS | stored.firstRowGroup();
                    hasStates = true;
                    files = appended;
                }
            }
            uncovered.add(files);
            behind.set(ordinal, !files.isEmpty());
            for (DataFile file : files) {
                uncoveredRows[ordinal] += file.rows();
            }
        }
    }

    /** @param definition the fingerprint of the view's query as it resolves at this snapshot */
    public static Coverage of(Table table, AnalyticalView view, String definition) {
        PartitionIndex index = PartitionIndex.of(table);
        Coverage known = LATEST_BY_IDENTITY.getIfPresent(view);
        if (known == null || known.index != index || !known.definition.equals(definition)) {
            known = new Coverage(index, view, definition);
            LATEST_BY_IDENTITY.put(view, known);
        }
        return known;
    }

    public static Coverage of(Catalog catalog, long tableId, Source.ViewKey key) {
        return of(catalog.table(tableId), catalog.analyticalView(key.viewId()), key.definition());
    }

    public PartitionIndex index() {
        return index;
    }

    public boolean hasStates() {
        return hasStates;
    }

    /** Null if the partition is new, or has changed other than by appends. */
    public @Nullable PartitionStates states(int ordinal) {
        return states[ordinal];
    }

    public long stateRows(int ordinal) {
        return stateRows[ordinal];
    }

    /** Names a partition's states for good, if they have any rows: their file, and their place in it. */
    public long statesId(int ordinal) {
        return statesIds[ordinal];
    }

    public boolean behind(int ordinal) {
        return behind.get(ordinal);
    }

    public List<DataFile> uncoveredFiles(int ordinal) {
        return uncovered.get(ordinal);
    }

    public long uncoveredRows(int ordinal) {
        return uncoveredRows[ordinal];
    }
}
