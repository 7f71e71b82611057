package dev.aviary.coordinator.catalog;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.pekko.serialization.SerializerWithStringManifest;

/**
 * Stores the catalog's events and snapshots as JSON. A manifest is a fixed word and the format version, never a class
 * name, so code can move without making a journal unreadable.
 */
public final class JournalSerializer extends SerializerWithStringManifest {
    private static final int IDENTIFIER = 7002;
    private static final String EVENT = "commit";
    private static final String SNAPSHOT = "catalog";
    private static final char VERSION_MARK = '/';

    private final ObjectMapper json = JsonMapper.builder()
            .registerSubtypes(Change.class.getPermittedSubclasses())
            .build();

    @Override
    public int identifier() {
        return IDENTIFIER;
    }

    @Override
    public String manifest(Object value) {
        return (value instanceof CatalogState ? SNAPSHOT : EVENT) + VERSION_MARK + Journal.FORMAT_VERSION;
    }

    @Override
    public byte[] toBinary(Object value) {
        try {
            return json.writeValueAsBytes(value instanceof CatalogState state ? StoredCatalog.of(state) : value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Object fromBinary(byte[] bytes, String manifest) {
        int mark = manifest.indexOf(VERSION_MARK);
        Journal.checkFormat(Integer.parseInt(manifest.substring(mark + 1)));
        try {
            return manifest.startsWith(SNAPSHOT)
                    ? json.readValue(bytes, StoredCatalog.class).restore()
                    : json.readValue(bytes, Committed.class);
        } catch (IOException e) {
            throw new AviaryException(ErrorCode.IO_ERROR, "The journal is damaged: " + e.getMessage(), e);
        }
    }
}
