package dev.aviary.coordinator.catalog;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aviary.shared.catalog.Change;
import java.io.IOException;
import java.util.Map;

/** Stores the catalog's events and snapshots. */
public final class JournalSerializer extends VersionedJson {
    public JournalSerializer() {
        super(
                7002,
                Map.of("commit", Committed.class, "catalog", CatalogState.class),
                Change.class.getPermittedSubclasses());
    }

    @Override
    protected Object storedForm(Object value) {
        return value instanceof CatalogState state ? StoredCatalog.of(state) : value;
    }

    @Override
    protected Object read(ObjectMapper mapper, byte[] bytes, Class<?> type) throws IOException {
        return type == CatalogState.class
                ? mapper.readValue(bytes, StoredCatalog.class).restore()
                : mapper.readValue(bytes, type);
    }
}
