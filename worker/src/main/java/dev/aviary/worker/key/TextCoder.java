package dev.aviary.worker.key;

import dev.aviary.shared.column.BytesColumn;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.Dictionary;
import dev.aviary.shared.column.DictionaryColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.TextColumn;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gives text dense ids from 0.
 *
 * <p>If the first column is coded in a {@link NodeDictionary}, the ids are its codes and cost nothing. Text that a closed
 * dictionary lacks is numbered after its last code. Without a node dictionary all text is numbered that way, from 0.
 */
public final class TextCoder implements KeyCoder {
    /** Another dictionary's entries are coded once each if it has no more than this, and otherwise row by row. */
    private static final int REMAPPED_ENTRIES = 1 << 16;

    private final LongColumn[] ids = {new LongColumn()};
    private final Dictionary own = new Dictionary();
    private final TextIndex ownIndex = new TextIndex(own);
    private @Nullable NodeDictionary adopted;
    private boolean started;

    private @Nullable Dictionary remapped;
    private int[] idPlusOneByCode = {};
    private final BytesColumn unmapped = new BytesColumn();
    private int[] unmappedCodes = {};
    private int[] codes = {};
    private int[] hashes = {};
    private int[] ownCodes = {};

    @Override
    public LongColumn[] encode(Column column) {
        TextColumn text = (TextColumn) column;
        Dictionary source = text instanceof DictionaryColumn coded ? coded.dictionary() : null;
        if (!started && source instanceof NodeDictionary shared) {
            adopted = shared;
        }
        started |= !text.allNull();
        int rows = text.size();
        long[] out = ids[0].reset(rows);
        if (text instanceof DictionaryColumn coded && source == adopted) {
            widen(coded.codes(), out, rows);
        } else if (text.allNull()) {
            Arrays.fill(out, 0, rows, 0);
        } else if (text instanceof DictionaryColumn coded && coded.entries().size() <= REMAPPED_ENTRIES) {
            remap(coded, out);
        } else {
            widen(intern(text), out, rows);
        }
        ids[0].addNulls(text);
        ids[0].bound(0, Math.max(0, adoptedSize() + ownIndex.size() - 1));
        return ids;
    }

    /** The text of ids that this coder gave, in a new column. */
    public Column decode(int[] someIds, int count) {
        if (adopted != null && ownIndex.size() == 0) {
            DictionaryColumn coded = new DictionaryColumn();
            System.arraycopy(someIds, 0, coded.reset(count, adopted), 0, count);
            return coded;
        }
        BytesColumn text = new BytesColumn();
        int firstOwn = adoptedSize();
        for (int i = 0; i < count; i++) {
            boolean isOwn = someIds[i] >= firstOwn;
            BytesColumn entries = isOwn || adopted == null ? own.pendingEntries() : adopted.entries();
            int code = isOwn ? someIds[i] - firstOwn : someIds[i];
            text.append(entries.bytes(), entries.start(code), entries.end(code));
        }
        return text;
    }

    @Override
    public long retainedBytes() {
        return ownIndex.retainedBytes() + 4L * idPlusOneByCode.length;
    }

    private int adoptedSize() {
        return adopted == null ? 0 : adopted.entries().size();
    }

    private static void widen(int[] from, long[] to, int rows) {
        for (int row = 0; row < rows; row++) {
            to[row] = from[row];
        }
    }

    private void remap(DictionaryColumn coded, long[] out) {
        int entries = coded.entries().size();
        if (coded.dictionary() != remapped) {
            remapped = coded.dictionary();
            idPlusOneByCode = new int[entries];
        } else if (idPlusOneByCode.length < entries) {
            idPlusOneByCode = Arrays.copyOf(idPlusOneByCode, Math.max(entries, 2 * idPlusOneByCode.length));
        }
        if (!lookUp(coded, out)) {
            mapNewCodes(coded);
            lookUp(coded, out);
        }
    }

    /** Returns whether every code had an id. */
    private boolean lookUp(DictionaryColumn coded, long[] out) {
        int[] known = idPlusOneByCode;
        int[] from = coded.codes();
        int any = 0;
        for (int row = 0; row < coded.size(); row++) {
            int id = known[from[row]] - 1;
            out[row] = id;
            any |= id;
        }
        return any >= 0;
    }

    private void mapNewCodes(DictionaryColumn coded) {
        unmappedCodes = atLeast(unmappedCodes, coded.size());
        int count = 0;
        for (int row = 0; row < coded.size(); row++) {
            int code = coded.codes()[row];
            if (idPlusOneByCode[code] == 0) {
                idPlusOneByCode[code] = -1;
                unmappedCodes[count++] = code;
            }
        }
        unmapped.clear();
        unmapped.append(coded.entries(), unmappedCodes, count);
        int[] found = intern(unmapped);
        for (int i = 0; i < count; i++) {
            idPlusOneByCode[unmappedCodes[i]] = found[i] + 1;
        }
    }

    private int[] intern(TextColumn text) {
        int rows = text.size();
        codes = atLeast(codes, rows);
        if (adopted != null && adopted.intern(text, codes)) {
            return codes;
        }
        hashes = atLeast(hashes, rows);
        ownCodes = atLeast(ownCodes, rows);
        TextIndex.hash(text, hashes);
        ownIndex.find(text, hashes, ownCodes);
        int firstOwn = adoptedSize();
        for (int row = 0; row < rows; row++) {
            if (adopted == null || codes[row] == TextIndex.MISSING) {
                int code = ownCodes[row] == TextIndex.MISSING ? ownIndex.add(text, row, hashes[row]) : ownCodes[row];
                codes[row] = firstOwn + code;
            }
        }
        own.publish();
        return codes;
    }

    private static int[] atLeast(int[] array, int length) {
        return array.length >= length ? array : new int[length];
    }
}
