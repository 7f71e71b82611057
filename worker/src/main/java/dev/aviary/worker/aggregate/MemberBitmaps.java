package dev.aviary.worker.aggregate;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Lane;
import dev.aviary.worker.key.TextCoder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A bitmap for each of a few groups, over small whole numbers or the ids of text. */
final class MemberBitmaps {
    private static final int LARGEST_MEMBER = (1 << 27) - 1;
    private static final long[] EMPTY = {};

    private final @Nullable TextCoder textCoder;
    private final Sizing sizing;
    private long[][] bitmaps = {};
    private long bytes;
    private long rowsSeen;

    MemberBitmaps(Lane lane, Sizing sizing) {
        textCoder = lane == Lane.BYTES ? new TextCoder() : null;
        this.sizing = sizing;
    }

    /** Returns false, perhaps having added some, if the values would make the bitmaps too large or too many. */
    boolean tryAdd(Column column, Groups groups) {
        if (groups.count > sizing.thresholds().bitmapGroups()) {
            return false;
        }
        if (bitmaps.length < groups.count) {
            int old = bitmaps.length;
            bitmaps = Arrays.copyOf(bitmaps, Accumulator.capacityFor(groups.count));
            Arrays.fill(bitmaps, old, bitmaps.length, EMPTY);
        }
        rowsSeen += groups.rows;
        LongColumn members = textCoder == null ? (LongColumn) column : textCoder.encode(column)[0];
        long[] values = members.values();
        long[] nulls = members.nullBits();
        int[] ids = groups.ids;
        int rowMask = groups.uniform ? 0 : -1;
        for (int w = 0, end = Bits.words(groups.rows); w < end; w++) {
            for (long bits = ~nulls[w] & Bits.within(groups.rows, w); bits != 0; bits &= bits - 1) {
                int row = w << 6 | Long.numberOfTrailingZeros(bits);
                long member = values[row];
                long[] bitmap = bitmaps[ids[row & rowMask]];
                if (member >>> 6 >= bitmap.length) {
                    if (!tryGrow(ids[row & rowMask], member)) {
                        return false;
                    }
                    bitmap = bitmaps[ids[row & rowMask]];
                }
                bitmap[(int) (member >>> 6)] |= 1L << member;
            }
        }
        return true;
    }

    Column sizes(int firstGroup, int count) {
        LongColumn sizes = new LongColumn();
        for (int group = firstGroup; group < firstGroup + count; group++) {
            sizes.append(group < bitmaps.length ? Bits.count(bitmaps[group], 64 * bitmaps[group].length) : 0);
        }
        return sizes;
    }

    /** Batches of two columns, each batch from one group: its id, and a member. */
    BatchStream members() {
        int[] found = new int[Batch.MAX_ROWS];
        return new BatchStream() {
            private int group;
            private int word;

            @Override
            public @Nullable Batch next() {
                for (; group < bitmaps.length; group++, word = 0) {
                    long[] bitmap = bitmaps[group];
                    int count = 0;
                    for (; word < bitmap.length && count <= found.length - 64; word++) {
                        count = Bits.positions(bitmap[word], word << 6, found, count);
                    }
                    if (count > 0) {
                        Column groupId = Cells.repeat((long) group, DataType.BIGINT, count);
                        return new Batch(count, new Column[] {groupId, decode(found, count)});
                    }
                }
                return null;
            }
        };
    }

    long retainedBytes() {
        return bytes + (textCoder == null ? 0 : textCoder.retainedBytes());
    }

    private Column decode(int[] members, int count) {
        if (textCoder != null) {
            return textCoder.decode(members, count);
        }
        LongColumn column = new LongColumn();
        Arrays.setAll(column.reset(count), i -> members[i]);
        return column;
    }

    private boolean tryGrow(int group, long member) {
        if (member < 0 || member > LARGEST_MEMBER) {
            return false;
        }
        int needed = Bits.words((int) member + 1);
        int words = needed + needed / 4;
        long newBytes = bytes + 8L * (words - bitmaps[group].length);
        if (newBytes > sizing.bitmapBytes(rowsSeen)) {
            return false;
        }
        bitmaps[group] = Arrays.copyOf(bitmaps[group], words);
        bytes = newBytes;
        return true;
    }
}
