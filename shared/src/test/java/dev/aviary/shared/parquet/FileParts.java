package dev.aviary.shared.parquet;

import dev.aviary.shared.parquet.encoding.LittleEndian;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** A file of one chunk, taken apart so that a test can alter it in ways that no writer at hand would. */
record FileParts(FileMetaData metadata, List<Page> pages) {
    record Page(PageHeader header, byte[] body) {}

    static FileParts of(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        int footerBytes = LittleEndian.getInt(bytes, bytes.length - 8);
        int pagesEnd = bytes.length - 8 - footerBytes;
        List<Page> pages = new ArrayList<>();
        for (var in = new ByteArrayInputStream(bytes, 4, pagesEnd - 4); in.available() > 0; ) {
            PageHeader header = Util.readPageHeader(in);
            pages.add(new Page(header, in.readNBytes(header.getCompressed_page_size())));
        }
        return new FileParts(Util.readFileMetaData(new ByteArrayInputStream(bytes, pagesEnd, footerBytes)), pages);
    }

    ColumnMetaData chunk() {
        return metadata.getRow_groups().getFirst().getColumns().getFirst().getMeta_data();
    }

    void claimRows(long rows) {
        metadata.getRow_groups().getFirst().setNum_rows(rows);
        chunk().setNum_values(rows);
    }

    Path write(Path file) throws IOException {
        byte[] magic = "PAR1".getBytes(StandardCharsets.US_ASCII);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(magic);
        for (Page page : pages) {
            Util.writePageHeader(page.header(), out);
            out.write(page.body());
        }
        int pagesEnd = out.size();
        chunk().setTotal_compressed_size(pagesEnd - 4);
        Util.writeFileMetaData(metadata, out);
        out.write(ByteBuffer.allocate(4)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(out.size() - pagesEnd)
                .array());
        out.write(magic);
        return Files.write(file, out.toByteArray());
    }
}
