package dev.aviary.coordinator.catalog;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.pekko.serialization.SerializerWithStringManifest;

/**
 * Stores events and snapshots in the journal as JSON. A manifest is a fixed word and the format version, never a class
 * name, so code can move without making a journal unreadable.
 */
public abstract class VersionedJson extends SerializerWithStringManifest {
    private static final char VERSION_MARK = '/';

    private final int identifier;
    private final Map<Class<?>, String> words = new HashMap<>();
    private final Map<String, Class<?>> classes;
    private final ObjectMapper json;

    /** @param subtypes the classes that fields of an interface type may hold */
    protected VersionedJson(int identifier, Map<String, Class<?>> classesByWord, Class<?>... subtypes) {
        this.identifier = identifier;
        classes = classesByWord;
        classesByWord.forEach((word, type) -> words.put(type, word));
        json = JsonMapper.builder().registerSubtypes(subtypes).build();
    }

    @Override
    public final int identifier() {
        return identifier;
    }

    @Override
    public final String manifest(Object value) {
        return words.get(value.getClass()) + VERSION_MARK + Journal.FORMAT_VERSION;
    }

    @Override
    public final byte[] toBinary(Object value) {
        try {
            return json.writeValueAsBytes(storedForm(value));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public final Object fromBinary(byte[] bytes, String manifest) {
        int mark = manifest.indexOf(VERSION_MARK);
        Journal.checkFormat(Integer.parseInt(manifest.substring(mark + 1)));
        try {
            return read(json, bytes, Objects.requireNonNull(classes.get(manifest.substring(0, mark)), manifest));
        } catch (IOException e) {
            throw new AviaryException(ErrorCode.IO_ERROR, "The journal is damaged: " + e.getMessage(), e);
        }
    }

    /** What is written for a value, if that is not the value itself. */
    protected Object storedForm(Object value) {
        return value;
    }

    protected Object read(ObjectMapper mapper, byte[] bytes, Class<?> type) throws IOException {
        return mapper.readValue(bytes, type);
    }
}
