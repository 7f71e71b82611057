package dev.aviary.shared.parquet;

import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.parquet.ParquetColumn.Layout;
import dev.aviary.shared.parquet.encoding.BitPacking;
import dev.aviary.shared.parquet.encoding.ByteSink;
import dev.aviary.shared.parquet.encoding.Codecs;
import dev.aviary.shared.parquet.encoding.HybridRuns;
import dev.aviary.shared.parquet.encoding.LittleEndian;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Writes the chunks of one row group, each as one data page, after a dictionary page where that pays. */
final class ChunkWriter {
    /** Text keeps a dictionary of this size even if nothing repeats, since readers group and filter by its codes. */
    private static final int ALWAYS_CODED_STRINGS = 4096;

    private final OutputStream out;
    private final ByteSink page = new ByteSink();
    private final ByteSink compressed = new ByteSink();
    private final int[] valueRows;
    private long position;

    ChunkWriter(OutputStream out, long position, int rows) {
        this.out = out;
        this.position = position;
        this.valueRows = new int[rows];
    }

    /** Where in the file the next chunk would start. */
    long position() {
        return position;
    }

    ColumnMetaData write(ParquetColumn target, Type physical, Column source) throws IOException {
        int rows = valueRows.length;
        int count = findValues(source);
        PlainEncoder encoder = new PlainEncoder(target, source);
        ColumnMetaData chunk = new ColumnMetaData()
                .setType(physical)
                .setPath_in_schema(List.of(target.name()))
                .setCodec(CompressionCodec.SNAPPY)
                .setNum_values(rows);
        startPage(count == rows ? null : source.nullBits());
        DictionaryBuilder dictionary = new DictionaryBuilder(maxEntries(target, count));
        int[] indices = count == 0 ? null : dictionary.encode(encoder, valueRows, count);
        if (indices == null) {
            addPlain(encoder, count);
            chunk.setStatistics(encoder.statistics(valueRows, count, rows - count));
            chunk.setEncodings(List.of(Encoding.PLAIN, Encoding.RLE));
        } else {
            chunk.setDictionary_page_offset(position);
            PageHeader header = new PageHeader()
                    .setType(PageType.DICTIONARY_PAGE)
                    .setDictionary_page_header(new DictionaryPageHeader(dictionary.size(), Encoding.PLAIN));
            writePage(header, dictionary.entries(), chunk);
            int width = Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(dictionary.size() - 1));
            page.writeLittleEndian(width, 1);
            HybridRuns.encodeIndices(indices, count, width, page);
            chunk.setStatistics(encoder.statistics(dictionary.firstRows(), dictionary.size(), rows - count));
            chunk.setEncodings(List.of(Encoding.PLAIN, Encoding.RLE, Encoding.RLE_DICTIONARY));
        }
        chunk.setData_page_offset(position);
        Encoding encoding = indices == null ? Encoding.PLAIN : Encoding.RLE_DICTIONARY;
        PageHeader header = new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(new DataPageHeader(rows, encoding, Encoding.RLE, Encoding.RLE));
        writePage(header, page, chunk);
        return chunk;
    }

    /** Lists the rows that are not NULL, and returns how many there are. */
    private int findValues(Column source) {
        int count = 0;
        for (int row = 0; row < valueRows.length; row++) {
            valueRows[count] = row;
            count += source.isNull(row) ? 0 : 1;
        }
        return count;
    }

    private static int maxEntries(ParquetColumn target, int count) {
        return switch (target.storage().layout()) {
            case BOOLEAN -> 0;
            case BYTES -> Math.max(count / 2, Math.min(count, ALWAYS_CODED_STRINGS));
            default -> count / 4;
        };
    }

    /** Starts a data page with its definition levels, which follow their length. */
    private void startPage(long @Nullable [] nullBits) {
        page.clear();
        page.extend(4);
        HybridRuns.encodeLevels(nullBits, valueRows.length, page);
        LittleEndian.putInt(page.bytes(), 0, page.size() - 4);
    }

    private void addPlain(PlainEncoder encoder, int count) {
        if (encoder.target().storage().layout() == Layout.BOOLEAN) {
            long[] truths = ((LongColumn) encoder.source()).values();
            int[] bits = new int[count];
            Arrays.setAll(bits, i -> (int) truths[valueRows[i]]);
            BitPacking.pack(bits, count, 1, page);
        } else {
            for (int i = 0; i < count; i++) {
                encoder.write(valueRows[i], page);
            }
        }
    }

    private void writePage(PageHeader header, ByteSink body, ColumnMetaData chunk) throws IOException {
        compressed.clear();
        Codecs.compressSnappy(body, compressed);
        CRC32 checksum = new CRC32();
        checksum.update(compressed.bytes(), 0, compressed.size());
        header.setUncompressed_page_size(body.size())
                .setCompressed_page_size(compressed.size())
                .setCrc((int) checksum.getValue());
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        Util.writePageHeader(header, encoded);
        encoded.writeTo(out);
        out.write(compressed.bytes(), 0, compressed.size());
        position += encoded.size() + compressed.size();
        chunk.setTotal_compressed_size(chunk.getTotal_compressed_size() + encoded.size() + compressed.size());
        chunk.setTotal_uncompressed_size(chunk.getTotal_uncompressed_size() + encoded.size() + body.size());
    }
}
