package dev.aviary.shared.parquet.encoding;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/**
 * Reads footers and page headers. Parquet's own {@code Util} lets a damaged length claim 100 MB; here no string or
 * list may be longer than the bytes at hand.
 */
public final class Thrift {
    private Thrift() {}

    /** A field that Thrift may leave out, but the format does not. */
    public static <T> T required(@Nullable T field) {
        if (field == null) {
            throw new MalformedException("its metadata lacks a required field");
        }
        return field;
    }

    /** Fills a structure from the buffer, and moves the buffer past it. */
    public static <T extends TBase<?, ?>> T read(T structure, ByteBuffer source, String name) {
        try {
            int limit = source.remaining();
            structure.read(new TCompactProtocol(new TIOStreamTransport(new BufferStream(source)), limit, limit));
            return structure;
        } catch (TException | RuntimeException | StackOverflowError e) {
            // The generated code meets nonsense with all kinds of exception, and skips unknown fields by recursion.
            throw new MalformedException(name + " is damaged", e);
        }
    }
}
