package dev.aviary.shared.column;

import java.util.Arrays;

/**
 * Text as codes into a {@link Dictionary}. Every code is a valid entry, under a NULL too.
 *
 * <p>Appending rows of the same dictionary copies codes alone. Any other text moves the column to a dictionary of its
 * own, with one entry for each row.
 */
public final class DictionaryColumn extends TextColumn {
    /** Has one entry, for the codes under NULLs to name. */
    private static final Dictionary PLACEHOLDER = new Dictionary(BytesColumn.wrap(new byte[0], new int[2], 1, null));

    private int[] codes = {};
    private Dictionary dictionary = PLACEHOLDER;
    private BytesColumn entries = PLACEHOLDER.entries();
    private boolean ownsDictionary;

    /** The backing array, which may be longer than the column. */
    public int[] codes() {
        return codes;
    }

    public Dictionary dictionary() {
        return dictionary;
    }

    /** The dictionary's entries: at least all that this column's codes name. */
    public BytesColumn entries() {
        return entries;
    }

    /** Makes this a column of {@code rows} rows over published entries, and returns the array to fill. */
    public int[] reset(int rows, Dictionary source) {
        clear();
        share(source);
        extend(rows);
        return codes;
    }

    @Override
    public byte[] bytes() {
        return entries.bytes();
    }

    @Override
    public int start(int row) {
        return entries.start(codes[row]);
    }

    @Override
    public int end(int row) {
        return entries.end(codes[row]);
    }

    @Override
    public DictionaryColumn emptyLike() {
        return new DictionaryColumn();
    }

    @Override
    long valueBytes() {
        return 4L * codes.length + (ownsDictionary ? entries.retainedBytes() : 0);
    }

    @Override
    void appendPlaceholder() {
        appendPlaceholders(1);
    }

    @Override
    void appendValues(Column source, int[] rows, int count) {
        if (source instanceof DictionaryColumn coded && joinDictionaryOf(coded)) {
            int at = extend(count);
            int[] from = coded.codes;
            int[] to = codes;
            for (int i = 0; i < count; i++) {
                to[at + i] = from[rows[i]];
            }
        } else if (source.allNull()) {
            appendPlaceholders(count);
        } else {
            ownEntries().appendValues(source, rows, count);
            codeNewEntries(count);
        }
    }

    @Override
    void appendValues(Column source, int from, int count) {
        if (source instanceof DictionaryColumn coded && joinDictionaryOf(coded)) {
            int at = extend(count);
            System.arraycopy(coded.codes, from, codes, at, count);
        } else if (source.allNull()) {
            appendPlaceholders(count);
        } else {
            ownEntries().appendValues(source, from, count);
            codeNewEntries(count);
        }
    }

    private void appendPlaceholders(int count) {
        if (entries.size() == 0) {
            share(PLACEHOLDER);
        }
        int at = extend(count);
        Arrays.fill(codes, at, size, 0);
    }

    /** NULLs belong to no dictionary, so they keep neither side from sharing one. */
    private boolean joinDictionaryOf(DictionaryColumn source) {
        // Sharing a column's own entries would keep all of them alive, and nobody would count them.
        if (source.ownsDictionary) {
            return false;
        }
        if (dictionary != source.dictionary) {
            if (!allNull() || source.allNull()) {
                return false;
            }
            Arrays.fill(codes, 0, size, 0);
        }
        share(source.dictionary);
        return true;
    }

    private void share(Dictionary source) {
        dictionary = source;
        entries = source.entries();
        ownsDictionary = false;
    }

    private BytesColumn ownEntries() {
        if (!ownsDictionary || size == 0) {
            BytesColumn spelled = new BytesColumn();
            spelled.appendValues(entries, codes, size);
            for (int row = 0; row < size; row++) {
                codes[row] = row;
            }
            dictionary = new Dictionary(spelled);
            ownsDictionary = true;
        }
        return dictionary.pendingEntries();
    }

    private void codeNewEntries(int count) {
        dictionary.publish();
        entries = dictionary.entries();
        int at = extend(count);
        for (int i = 0; i < count; i++) {
            codes[at + i] = entries.size() - count + i;
        }
    }

    private int extend(int count) {
        if (codes.length - size < count) {
            codes = Arrays.copyOf(codes, grown(codes.length, (long) size + count));
        }
        size += count;
        return size - count;
    }
}
