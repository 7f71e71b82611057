package dev.aviary.worker.key;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.DictionaryColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.TextColumn;
import dev.aviary.shared.type.DataType;
import java.util.Arrays;
import java.util.List;

/** Hashes rows by the values of their first columns, whatever form those arrive in. */
public final class KeyHasher {
    private final List<DataType> types;
    private final FixedCoder[] coders;
    private final long[] hashes = new long[Batch.MAX_ROWS];
    private final int[] textHashes = new int[Batch.MAX_ROWS];

    public KeyHasher(List<DataType> types) {
        this.types = types;
        coders = types.stream().map(FixedCoder::of).toArray(FixedCoder[]::new);
    }

    /** A hash for each row, valid until the next call. */
    public long[] hash(Batch batch) {
        int rows = batch.rows();
        Arrays.fill(hashes, 0, rows, 0);
        for (int c = 0; c < types.size(); c++) {
            if (batch.column(c) instanceof TextColumn text) {
                hashText(text);
                for (int row = 0; row < rows; row++) {
                    hashes[row] = Hashes.combine(hashes[row], text.isNull(row) ? 0 : textHashes[row]);
                }
            } else {
                for (LongColumn word : coders[c].encode(batch.column(c))) {
                    for (int row = 0; row < rows; row++) {
                        hashes[row] = Hashes.combine(hashes[row], word.isNull(row) ? 0 : word.get(row));
                    }
                }
            }
        }
        return hashes;
    }

    private void hashText(TextColumn text) {
        if (text instanceof DictionaryColumn coded && coded.dictionary() instanceof NodeDictionary shared) {
            int[] byCode = shared.hashByCode();
            for (int row = 0; row < text.size(); row++) {
                textHashes[row] = byCode[coded.codes()[row]];
            }
        } else {
            TextIndex.hash(text, textHashes);
        }
    }
}
