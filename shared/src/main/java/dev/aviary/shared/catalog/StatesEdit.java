package dev.aviary.shared.catalog;

import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.pcollections.PMap;
import org.pcollections.PSortedMap;

/** One change to a view's states. It counts the partitions in each state file, to retire the file with its last. */
final class StatesEdit {
    private final Draft draft;
    private final Set<String> touchedPaths = new HashSet<>();
    private PSortedMap<Long, PartitionStates> states;
    private PMap<String, StateFile> files;

    private StatesEdit(Draft draft, AnalyticalView view) {
        this.draft = draft;
        states = view.states();
        files = view.stateFiles();
    }

    static AnalyticalView apply(Draft draft, AnalyticalView view, Change.PutStates change, boolean tableExists) {
        StatesEdit edit = new StatesEdit(draft, view);
        change.removedPartitionIds().forEach(edit::remove);
        for (PartitionStates put : change.put()) {
            DataFile file = edit.admit(put.file());
            if (tableExists) {
                edit.put(put.withFile(file));
            }
        }
        edit.retireUnused();
        return edit.touchedPaths.isEmpty() ? view : view.withStates(edit.states, edit.files);
    }

    private DataFile admit(DataFile file) {
        touchedPaths.add(file.path());
        StateFile known = files.get(file.path());
        if (known != null) {
            return file.withId(known.id());
        }
        DataFile admitted = draft.admit(file);
        files = files.plus(file.path(), new StateFile(admitted.id(), 0));
        return admitted;
    }

    private void put(PartitionStates put) {
        remove(put.partitionId());
        states = states.plus(put.partitionId(), put);
        count(put.file(), 1);
    }

    private void remove(long partitionId) {
        PartitionStates old = states.get(partitionId);
        if (old != null) {
            states = states.minus(partitionId);
            count(old.file(), -1);
        }
    }

    private void count(DataFile file, int partitions) {
        touchedPaths.add(file.path());
        files = files.plus(file.path(), new StateFile(file.id(), partitionsIn(file.path()) + partitions));
    }

    private void retireUnused() {
        for (String path : touchedPaths) {
            if (partitionsIn(path) == 0) {
                files = files.minus(path);
                draft.retire(path);
            }
        }
    }

    private int partitionsIn(String path) {
        return Objects.requireNonNull(files.get(path)).partitions();
    }
}
