package dev.aviary.shared.parquet;

import static dev.aviary.shared.parquet.encoding.MalformedException.check;
import static dev.aviary.shared.parquet.encoding.Thrift.required;

import dev.aviary.shared.parquet.ParquetColumn.Layout;
import dev.aviary.shared.parquet.ParquetColumn.Storage;
import dev.aviary.shared.parquet.encoding.BitPacking;
import dev.aviary.shared.parquet.encoding.ByteCursor;
import dev.aviary.shared.parquet.encoding.ByteSink;
import dev.aviary.shared.parquet.encoding.Codecs;
import dev.aviary.shared.parquet.encoding.HybridRuns;
import dev.aviary.shared.parquet.encoding.Indices;
import dev.aviary.shared.parquet.encoding.MalformedException;
import dev.aviary.shared.parquet.encoding.NullMap;
import dev.aviary.shared.parquet.encoding.Thrift;
import dev.aviary.shared.parquet.encoding.Transcoding;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/**
 * Brings the pages of a chunk, whatever their encodings, into one shape: NULL bits, values, and for each row that is
 * not NULL the index of its value. A chunk of plain pages needs no indices. Where a writer gave up on its dictionary
 * part-way, the plain values follow the dictionary's entries as if they were more of them.
 */
final class PageDecoder {
    private static final int NO_DICTIONARY = -1;
    private static final byte[] FALSE_AND_TRUE = {0, 1};

    private final Codecs codecs = new Codecs();
    private final ByteSink page = new ByteSink();
    private final ByteSink transcoded = new ByteSink();
    private final Values values = new Values();
    private final Indices indices = new Indices();

    /**
     * A chunk in the decoder's own arrays, until its next use.
     *
     * @param indices null if the values are in the order of the rows
     * @param coded whether every index is that of a dictionary's entry
     */
    record Decoded(NullMap nulls, Values values, @Nullable Indices indices, boolean coded) {}

    Decoded decode(ByteBuffer pages, CompressionCodec codec, ParquetColumn column, int rows) {
        values.reset(column.type());
        indices.clear();
        return new Pass(codec, column.storage(), rows).over(pages);
    }

    long retainedBytes() {
        return codecs.retainedBytes()
                + values.retainedBytes()
                + 4L * indices.array().length
                + page.bytes().length
                + transcoded.bytes().length;
    }

    /** What is known of one chunk so far. */
    private final class Pass {
        private final CompressionCodec codec;
        private final Storage storage;
        private final int rows;
        private final NullMap nulls;
        private int entries = NO_DICTIONARY;

        Pass(CompressionCodec codec, Storage storage, int rows) {
            this.codec = codec;
            this.storage = storage;
            this.rows = rows;
            this.nulls = new NullMap(rows);
        }

        Decoded over(ByteBuffer pages) {
            if (storage.layout() == Layout.BOOLEAN) {
                // A boolean's bit is an index into this dictionary.
                transcoded.clear();
                transcoded.write(FALSE_AND_TRUE, 0, 2);
                dictionary(transcoded.cursor(), 2);
            }
            while (nulls.rows() < rows) {
                check(pages.hasRemaining(), "its pages hold fewer rows than their row group");
                PageHeader header = Thrift.read(new PageHeader(), pages, "a page's header");
                page(header, body(header, pages));
            }
            return new Decoded(nulls, values, entries == NO_DICTIONARY ? null : indices, entries == values.count());
        }

        private void page(PageHeader header, ByteBuffer body) {
            int size = header.getUncompressed_page_size();
            page.clear();
            switch (required(header.getType())) {
                case DICTIONARY_PAGE -> {
                    decompress(codec, Encoding.PLAIN, body, size);
                    dictionary(
                            page.cursor(),
                            required(header.getDictionary_page_header()).getNum_values());
                }
                case DATA_PAGE -> {
                    DataPageHeader data = required(header.getData_page_header());
                    decompress(codec, required(data.getEncoding()), body, size);
                    firstVersion(data);
                }
                case DATA_PAGE_V2 -> secondVersion(required(header.getData_page_header_v2()), body, size);
                case INDEX_PAGE -> {}
            }
        }

        private void decompress(CompressionCodec pageCodec, Encoding encoding, ByteBuffer body, int size) {
            if (encoding == Encoding.PLAIN) {
                codecs.decompressPlain(pageCodec, body, size, storage.valueBytes(), page);
            } else {
                codecs.decompress(pageCodec, body, size, page);
            }
        }

        private void dictionary(ByteCursor source, int count) {
            check(
                    entries == NO_DICTIONARY && nulls.rows() == 0 && count >= 0,
                    "it has a misplaced or damaged dictionary");
            PlainDecoder.decode(source, count, storage, values);
            entries = count;
        }

        private void firstVersion(DataPageHeader header) {
            ByteCursor source = page.cursor();
            int count = rowsOfPage(header.getNum_values());
            int nullsBefore = nulls.nulls();
            if (!storage.optional()) {
                nulls.addRun(false, count);
            } else if (header.getDefinition_level_encoding() == Encoding.BIT_PACKED) {
                nulls.addReversedLevels(source, count);
            } else {
                HybridRuns.decodeLevels(source.slice(source.readInt()), count, nulls);
            }
            values(required(header.getEncoding()), source, count - (nulls.nulls() - nullsBefore));
        }

        /** Here the levels come first, outside the compression. */
        private void secondVersion(DataPageHeaderV2 header, ByteBuffer body, int size) {
            int repetitionBytes = header.getRepetition_levels_byte_length();
            int definitionBytes = header.getDefinition_levels_byte_length();
            int levelBytes = repetitionBytes + definitionBytes;
            check(
                    (repetitionBytes | definitionBytes | levelBytes) >= 0 && levelBytes <= Math.min(size, body.limit()),
                    "a page's levels are longer than the page");
            CompressionCodec valuesCodec = header.isIs_compressed() ? codec : CompressionCodec.UNCOMPRESSED;
            codecs.decompress(
                    CompressionCodec.UNCOMPRESSED, body.slice(repetitionBytes, definitionBytes), definitionBytes, page);
            decompress(valuesCodec, required(header.getEncoding()), body.position(levelBytes), size - levelBytes);
            ByteCursor source = page.cursor();
            ByteCursor levels = source.slice(definitionBytes);
            int count = rowsOfPage(header.getNum_values());
            int nullsBefore = nulls.nulls();
            if (storage.optional()) {
                HybridRuns.decodeLevels(levels, count, nulls);
            } else {
                nulls.addRun(false, count);
            }
            values(required(header.getEncoding()), source, count - (nulls.nulls() - nullsBefore));
        }

        private int rowsOfPage(int count) {
            check(count >= 0 && count <= rows - nulls.rows(), "its pages hold more rows than their row group");
            return count;
        }

        private void values(Encoding encoding, ByteCursor source, int count) {
            if (count == 0) {
                return;
            }
            boolean truths = storage.layout() == Layout.BOOLEAN;
            if (truths && encoding == Encoding.PLAIN) {
                BitPacking.unpack(source, 1, count, indices);
            } else if (truths && encoding == Encoding.RLE) {
                HybridRuns.decodeIndices(source.slice(source.readInt()), 1, count, indices);
            } else if (encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY) {
                check(entries != NO_DICTIONARY, "a page needs a dictionary that it lacks");
                int first = indices.size();
                HybridRuns.decodeIndices(source, source.readByte(), count, indices);
                check(indices.below(entries, first), "a page names an entry that its dictionary lacks");
            } else {
                int first = values.count();
                PlainDecoder.decode(asPlain(encoding, source, count), count, storage, values);
                if (entries != NO_DICTIONARY) {
                    indices.addSequence(first, count);
                }
            }
        }

        private ByteCursor asPlain(Encoding encoding, ByteCursor source, int count) {
            if (encoding == Encoding.PLAIN) {
                return source;
            }
            int width = storage.valueBytes();
            transcoded.clear();
            switch (encoding) {
                case BYTE_STREAM_SPLIT -> Transcoding.joinStreams(source, count, width, transcoded);
                case DELTA_BINARY_PACKED -> {
                    check(width == 4 || width == 8, "a page's encoding does not suit its type");
                    Transcoding.addDeltas(source, count, width, transcoded);
                }
                case DELTA_LENGTH_BYTE_ARRAY -> {
                    check(width == Storage.VARIABLE, "a page's encoding does not suit its type");
                    Transcoding.joinLengths(source, count, transcoded);
                }
                case DELTA_BYTE_ARRAY -> Transcoding.joinPrefixes(source, count, width, transcoded);
                default -> throw new MalformedException("a page's encoding does not suit its type");
            }
            return transcoded.cursor();
        }
    }

    /** Steps over a page's bytes, and returns them if they match their checksum. */
    private static ByteBuffer body(PageHeader header, ByteBuffer pages) {
        int length = header.getCompressed_page_size();
        check(
                length >= 0 && length <= pages.remaining() && header.getUncompressed_page_size() >= 0,
                "a page is longer than its column");
        ByteBuffer body = pages.slice(pages.position(), length);
        pages.position(pages.position() + length);
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(body.duplicate());
            check((int) checksum.getValue() == header.getCrc(), "a page does not match its checksum");
        }
        return body;
    }
}
