package dev.aviary.worker.scan;

import dev.aviary.shared.coverage.Coverage;
import dev.aviary.shared.coverage.PartitionIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.function.Supplier;

/**
 * Cuts the states that a read needs into pieces. Neighbouring partitions form a block, which is read as one roll-up.
 * Neighbouring blocks are rolled up again where that is sure to be reused, so thousands of partitions are a few pieces.
 */
record StateBlocks(RollUp.Shape shape, Coverage coverage, int blockPartitions, LongPredicate ownsBlock) {
    /** More rows of states than this are read as they are, since merging them would hold too much at once. */
    private static final long MAX_ROLL_UP_ROWS = 2_000_000;

    private static final int BLOCKS_PER_GROUP = 16;

    /** @param selected ordinals, in order */
    List<Piece> piecesFor(int[] selected) {
        List<Piece> pieces = new ArrayList<>();
        long groupPartitions = (long) blockPartitions * BLOCKS_PER_GROUP;
        for (int from = 0, to; from < selected.length; from = to) {
            to = endOfSpan(selected, from, groupPartitions);
            List<Piece> blocks = new ArrayList<>();
            int[] members = new int[to - from];
            int count = 0;
            for (int start = from, end; start < to; start = end) {
                end = endOfSpan(selected, start, blockPartitions);
                if (ownsBlock.test(coverage.index().id(selected[start]) / blockPartitions)) {
                    int first = count;
                    for (int i = start; i < end; i++) {
                        members[count] = selected[i];
                        count += coverage.stateRows(selected[i]) > 0 ? 1 : 0;
                    }
                    addBlock(Arrays.copyOfRange(members, first, count), blocks);
                }
            }
            // A range that changes from query to query would rebuild its group each time.
            boolean reusable = !shape.usesPartitionColumns() && spansWholeGroup(selected, from, to, groupPartitions);
            long rows =
                    reusable ? blocks.stream().mapToLong(Piece::estimatedRows).sum() : 0;
            if (reusable && blocks.size() > 1 && rows <= MAX_ROLL_UP_ROWS) {
                pieces.add(new RollUp(shape, idsOf(members, count), rows, () -> blocks));
            } else {
                pieces.addAll(blocks);
            }
        }
        return pieces;
    }

    private void addBlock(int[] ordinals, List<Piece> pieces) {
        long rows = 0;
        for (int ordinal : ordinals) {
            rows += coverage.stateRows(ordinal);
        }
        Supplier<List<Piece>> partitions = () -> Arrays.stream(ordinals)
                .mapToObj(ordinal ->
                        FilePiece.of(shape.files(), ordinal, Objects.requireNonNull(coverage.states(ordinal))))
                .toList();
        if (ordinals.length > 1 && rows <= MAX_ROLL_UP_ROWS) {
            pieces.add(new RollUp(shape, idsOf(ordinals, ordinals.length), rows, partitions));
        } else {
            pieces.addAll(partitions.get());
        }
    }

    private long[] idsOf(int[] ordinals, int count) {
        long[] ids = new long[count];
        for (int i = 0; i < count; i++) {
            ids[i] = coverage.statesId(ordinals[i]);
        }
        return ids;
    }

    /** Where the run of selected partitions ends whose ids share one span of this length. */
    private int endOfSpan(int[] selected, int from, long length) {
        long endId = (coverage.index().id(selected[from]) / length + 1) * length;
        int to = from;
        while (to < selected.length && coverage.index().id(selected[to]) < endId) {
            to++;
        }
        return to;
    }

    private boolean spansWholeGroup(int[] selected, int from, int to, long length) {
        PartitionIndex index = coverage.index();
        int before = selected[from] - 1;
        int after = selected[to - 1] + 1;
        long group = index.id(selected[from]) / length;
        return after - before - 1 == to - from
                && (before < 0 || index.id(before) / length < group)
                && (after == index.size() || index.id(after) / length > group);
    }
}
