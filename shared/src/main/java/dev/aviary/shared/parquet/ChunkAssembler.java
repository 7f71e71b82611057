package dev.aviary.shared.parquet;

import dev.aviary.shared.column.BytesColumn;
import dev.aviary.shared.column.Chunk;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.Dictionary;
import dev.aviary.shared.column.DoubleColumn;
import dev.aviary.shared.column.PackedChunk;
import dev.aviary.shared.column.WideColumn;
import dev.aviary.shared.parquet.PageDecoder.Decoded;
import dev.aviary.shared.parquet.encoding.Indices;
import dev.aviary.shared.parquet.encoding.NullMap;
import dev.aviary.shared.type.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds the chunk that the cache keeps from decoded pages, whose values have their declared type. */
final class ChunkAssembler {
    private final Indices sequence = new Indices();
    private final Indices spread = new Indices();

    Chunk assemble(Decoded decoded, @Nullable DictionaryMapper mapper) {
        Values values = decoded.values();
        return switch (values.type().lane()) {
            case LONG -> pack(values, indicesByRow(decoded), decoded.nulls());
            case DOUBLE -> new Chunk.Plain(doubles(values, indicesByRow(decoded), decoded.nulls()));
            case WIDE -> new Chunk.Plain(wide(values, indicesByRow(decoded), decoded.nulls()));
            case BYTES -> decoded.coded() ? coded(decoded, mapper) : new Chunk.Plain(text(decoded));
        };
    }

    long retainedBytes() {
        return 4L * sequence.array().length + 4L * spread.array().length;
    }

    /** The index of each row's value, which is 0 under a NULL. Null if each row's is its own number. */
    private int @Nullable [] indicesByRow(Decoded decoded) {
        long[] nullBits = decoded.nulls().bits();
        Indices dense = decoded.indices();
        if (nullBits == null) {
            return dense == null ? null : dense.array();
        }
        if (dense == null) {
            dense = sequence;
            dense.addSequence(dense.size(), Math.max(0, decoded.values().count() - dense.size()));
        }
        spread.clear();
        spread.extend(decoded.nulls().rows());
        Spreading.indices(dense.array(), nullBits, decoded.nulls().rows(), spread.array());
        return spread.array();
    }

    private static PackedChunk pack(Values values, int @Nullable [] indices, NullMap nulls) {
        int width = PackedChunk.widthFor(values.min(), values.max());
        long base = PackedChunk.baseFor(values.min(), width);
        // Values that are only looked up need no copy if they are as narrow as they can be.
        Object table = indices != null && width == 8
                ? values.words()
                : Packing.narrow(values.words(), values.count(), base, width);
        Object elements = indices == null ? table : Packing.lookUp(table, indices, nulls.rows());
        return new PackedChunk(nulls.rows(), elements, base, values.min(), values.max(), nulls.bits());
    }

    private static Column doubles(Values values, int @Nullable [] indices, NullMap nulls) {
        if (indices == null) {
            return values.toColumn();
        }
        long[] table = values.words();
        double[] out = new double[nulls.rows()];
        for (int row = 0; row < out.length; row++) {
            out[row] = Double.longBitsToDouble(table[indices[row]]);
        }
        return DoubleColumn.wrap(out, out.length, nulls.bits());
    }

    private static Column wide(Values values, int @Nullable [] indices, NullMap nulls) {
        if (indices == null) {
            return values.toColumn();
        }
        long[] table = values.words();
        long[] out = new long[2 * nulls.rows()];
        for (int row = 0; row < nulls.rows(); row++) {
            out[2 * row] = table[2 * indices[row]];
            out[2 * row + 1] = table[2 * indices[row] + 1];
        }
        return WideColumn.wrap(out, nulls.rows(), nulls.bits());
    }

    private Chunk coded(Decoded decoded, @Nullable DictionaryMapper mapper) {
        Values values = decoded.values();
        BytesColumn entries = (BytesColumn) values.toColumn();
        DictionaryMapper.Mapping mapping = mapper == null ? null : mapper.map(entries);
        // From here on an entry's value is its code.
        values.retype(DataType.INTEGER);
        long[] codes = values.words();
        for (int entry = 0; entry < values.count(); entry++) {
            codes[entry] = mapping == null ? entry : mapping.codes()[entry];
        }
        values.measure();
        PackedChunk packed = pack(values, indicesByRow(decoded), decoded.nulls());
        return new Chunk.Coded(
                packed, mapping == null ? new Dictionary(entries) : mapping.dictionary(), mapping == null);
    }

    private static Column text(Decoded decoded) {
        Values values = decoded.values();
        Indices indices = decoded.indices();
        int rows = decoded.nulls().rows();
        long[] nullBits = decoded.nulls().bits();
        byte[] bytes;
        int[] offsets;
        if (indices == null) {
            bytes = values.takeBytes();
            offsets = nullBits == null ? Arrays.copyOf(values.offsets(), rows + 1) : values.offsets();
        } else {
            BytesColumn spelled = new BytesColumn();
            BytesColumn all = BytesColumn.wrap(values.bytes().bytes(), values.offsets(), values.count(), null);
            spelled.append(all, indices.array(), indices.size());
            bytes = spelled.bytes();
            offsets = spelled.offsets();
        }
        return BytesColumn.wrap(
                bytes, nullBits == null ? offsets : Spreading.offsets(offsets, nullBits, rows), rows, nullBits);
    }
}
