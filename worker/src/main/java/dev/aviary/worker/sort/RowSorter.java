package dev.aviary.worker.sort;

import dev.aviary.shared.column.Batch;
import dev.aviary.worker.run.Run;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Orders rows by sorting them on one word of one key, and then each run of ties on the next word or key. Rows that tie
 * on every key keep their order.
 */
final class RowSorter {
    private static final int INSERTION_ROWS = 48;

    private final List<SortWords> keys;
    private final Run run;
    private final int[] order;
    private final int[] spareOrder;
    private final long[] words;
    private final long[] spareWords;

    /** An explicit stack, since text with a long common prefix goes very deep. */
    private final Deque<Ties> unsorted = new ArrayDeque<>();

    private record Ties(int from, int to, int key, int depth) {}

    private RowSorter(List<SortWords> keys, int rows, Run run) {
        this.keys = keys;
        this.run = run;
        order = IntStream.range(0, rows).toArray();
        spareOrder = new int[rows];
        words = new long[rows];
        spareWords = new long[rows];
    }

    /** The memory that a sort needs beside its rows. */
    static long scratchBytes(int rows, List<SortWords> keys) {
        return (2L * (Integer.BYTES + Long.BYTES)
                        + keys.stream().mapToInt(SortWords::bytesPerRow).sum())
                * rows;
    }

    /** The batch's rows in order. It may be of any size. */
    static int[] sort(Batch batch, List<SortWords> keys, Run run) {
        keys.forEach(key -> key.load(batch));
        RowSorter sorter = new RowSorter(keys, batch.rows(), run);
        sorter.defer(0, batch.rows(), 0, 0);
        while (!sorter.unsorted.isEmpty()) {
            sorter.sort(sorter.unsorted.pop());
        }
        return sorter.order;
    }

    private void defer(int from, int to, int key, int depth) {
        if (to - from > 1 && key < keys.size()) {
            unsorted.push(new Ties(from, to, key, depth));
        }
    }

    private void sort(Ties ties) {
        run.check();
        SortWords key = keys.get(ties.key());
        int from = ties.from();
        int to = ties.to();
        if (ties.depth() == 0 && key.hasNulls()) {
            int border = moveNulls(key, from, to);
            defer(key.nullsFirst() ? from : border, key.nullsFirst() ? border : to, ties.key() + 1, 0);
            from = key.nullsFirst() ? border : from;
            to = key.nullsFirst() ? to : border;
        }
        for (int i = from; i < to; i++) {
            words[i] = key.word(order[i], ties.depth());
        }
        if (to - from <= INSERTION_ROWS) {
            insertionSort(from, to);
        } else {
            radixSort(from, to);
        }
        for (int start = from, end; start < to; start = end) {
            end = start + 1;
            while (end < to && words[end] == words[start]) {
                end++;
            }
            boolean deeper = key.continues(words[start], ties.depth());
            defer(start, end, deeper ? ties.key() : ties.key() + 1, deeper ? ties.depth() + 1 : 0);
        }
    }

    /** Moves NULLs to their end of the range, and returns where the second part begins. */
    private int moveNulls(SortWords key, int from, int to) {
        int front = from;
        int back = 0;
        for (int i = from; i < to; i++) {
            if (key.isNull(order[i]) == key.nullsFirst()) {
                order[front++] = order[i];
            } else {
                spareOrder[back++] = order[i];
            }
        }
        System.arraycopy(spareOrder, 0, order, front, back);
        return front;
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long word = words[i];
            int row = order[i];
            int at = i;
            for (; at > from && words[at - 1] > word; at--) {
                words[at] = words[at - 1];
                order[at] = order[at - 1];
            }
            words[at] = word;
            order[at] = row;
        }
    }

    /** Least significant byte first, skipping the bytes in which all words agree. */
    private void radixSort(int from, int to) {
        long differing = 0;
        for (int i = from; i < to; i++) {
            differing |= words[i] ^ words[from];
        }
        int[] starts = new int[257];
        for (int shift = 0; shift < 64; shift += 8) {
            if ((differing >>> shift & 0xFF) == 0) {
                continue;
            }
            run.checkpoint();
            Arrays.fill(starts, 0);
            for (int i = from; i < to; i++) {
                starts[digit(words[i], shift) + 1]++;
            }
            starts[0] = from;
            for (int d = 1; d < starts.length; d++) {
                starts[d] += starts[d - 1];
            }
            for (int i = from; i < to; i++) {
                int at = starts[digit(words[i], shift)]++;
                spareWords[at] = words[i];
                spareOrder[at] = order[i];
            }
            System.arraycopy(spareWords, from, words, from, to - from);
            System.arraycopy(spareOrder, from, order, from, to - from);
        }
    }

    private static int digit(long word, int shift) {
        return (int) ((word ^ Long.MIN_VALUE) >>> shift) & 0xFF;
    }
}
