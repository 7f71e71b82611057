package dev.aviary.worker.key;

import dev.aviary.shared.column.BytesColumn;
import dev.aviary.shared.column.Dictionary;
import dev.aviary.shared.column.TextColumn;
import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;

/**
 * The node's one dictionary for a column. Its entries never repeat, so a code can stand for its text in any row group,
 * and grouping needs no hashing. Codes never leave the node.
 *
 * <p>It closes for good when memory runs short or when the column proves nearly unique. From then on, text that is
 * missing stays missing.
 */
public final class NodeDictionary extends Dictionary {
    private static final int ENTRIES_BEFORE_JUDGING = 1 << 20;
    private static final double NEARLY_UNIQUE = 0.97;

    private final TextIndex index = new TextIndex(this);
    private final Budget budget;
    private final LongAdder lookups = new LongAdder();
    private volatile int[] hashByCode = new int[16];
    private volatile boolean closed;
    private volatile long retainedBytes;

    /** Where a dictionary's memory comes from. */
    public interface Budget {
        /** Records that a dictionary has grown by some bytes to a total, and says whether it may grow again. */
        boolean spend(long bytes, long totalBytes);
    }

    public NodeDictionary(Budget budget) {
        this.budget = budget;
        // So that code 0, which lies under NULLs, is always an entry.
        BytesColumn empty = new BytesColumn();
        empty.append("");
        intern(empty, new int[1]);
    }

    /** Writes each row's code, 0 for a NULL. Returns false if the dictionary is closed and some are negative. */
    public boolean intern(TextColumn text, int[] codes) {
        int[] hashes = new int[text.size()];
        TextIndex.hash(text, hashes);
        lookups.add(text.size());
        boolean wasClosed = closed;
        return index.find(text, hashes, codes) == 0 || (!wasClosed && addMissing(text, hashes, codes));
    }

    /** Negative if the text is not an entry. */
    public int codeOf(byte[] text) {
        int[] code = new int[1];
        int[] hash = {Hashes.ofText(text, 0, text.length)};
        index.find(BytesColumn.wrap(text, new int[] {0, text.length}, 1, null), hash, code);
        return code[0];
    }

    public boolean closed() {
        return closed;
    }

    public long retainedBytes() {
        return retainedBytes;
    }

    /** {@link Hashes#ofText} of each entry that is published. */
    int[] hashByCode() {
        return hashByCode;
    }

    private synchronized boolean addMissing(TextColumn text, int[] hashes, int[] codes) {
        if (closed) {
            return index.find(text, hashes, codes) == 0;
        }
        int[] byCode = hashByCode;
        for (int row = 0; row < text.size(); row++) {
            if (codes[row] == TextIndex.MISSING) {
                codes[row] = index.add(text, row, hashes[row]);
                if (codes[row] == byCode.length) {
                    byCode = Arrays.copyOf(byCode, byCode.length / 2 * 3);
                }
                byCode[codes[row]] = hashes[row];
            }
        }
        hashByCode = byCode;
        publish();
        long bytes = index.retainedBytes() + 4L * byCode.length;
        boolean nearlyUnique = index.size() > ENTRIES_BEFORE_JUDGING && index.size() > NEARLY_UNIQUE * lookups.sum();
        closed = !budget.spend(bytes - retainedBytes, bytes) || nearlyUnique;
        retainedBytes = bytes;
        return true;
    }
}
