package dev.aviary.worker.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.aviary.worker.key.NodeDictionary;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The node's cache. Keys name content that never changes, so nothing is ever stale. Entries are admitted by how often
 * they are used, so a scan of a table larger than the cache streams through without flushing it.
 */
public final class NodeCache {
    /** The key, the entry and the map's node. */
    private static final int ENTRY_OVERHEAD_BYTES = 160;

    private static final int SMALL_DICTIONARY_BYTES = 256 << 10;

    private final long budgetBytes;
    private final Cache<Key, Entry> entries;
    private final Map<ColumnKey, NodeDictionary> dictionaries = new ConcurrentHashMap<>();
    private long dictionaryBytes;

    /** Every key belongs to a table or view, and goes when that does. */
    public interface Key {
        long relationId();
    }

    public interface Entry {
        long retainedBytes();
    }

    private record ColumnKey(long relationId, int columnId) {}

    public NodeCache(long budgetBytes) {
        this.budgetBytes = budgetBytes;
        entries = Caffeine.newBuilder()
                .maximumWeight(budgetBytes)
                .weigher((Key _, Entry entry) ->
                        (int) Math.min(Integer.MAX_VALUE, entry.retainedBytes() + ENTRY_OVERHEAD_BYTES))
                // Evicting on the thread that adds means that a fast scan cannot run ahead of the budget.
                .executor(Runnable::run)
                .build();
    }

    public <E extends Entry> @Nullable E find(Key key, Class<E> kind) {
        return kind.cast(entries.getIfPresent(key));
    }

    /** Loads outside any lock, so two threads may both load an entry; the later one's stays. */
    public <E extends Entry> E get(Key key, Class<E> kind, Supplier<E> load) {
        E entry = find(key, kind);
        if (entry == null) {
            entry = load.get();
            put(key, entry);
        }
        return entry;
    }

    public void put(Key key, Entry entry) {
        entries.put(key, entry);
    }

    public NodeDictionary dictionary(long relationId, int columnId) {
        return dictionaries.computeIfAbsent(
                new ColumnKey(relationId, columnId), _ -> new NodeDictionary(this::spendOnDictionaries));
    }

    /** Forgets the tables and views that are gone. */
    public void forget(LongPredicate isGone) {
        entries.asMap().keySet().removeIf(key -> isGone.test(key.relationId()));
        dictionaries.keySet().removeIf(key -> isGone.test(key.relationId()));
        long live = dictionaries.values().stream()
                .mapToLong(NodeDictionary::retainedBytes)
                .sum();
        synchronized (this) {
            spendOnDictionaries(live - dictionaryBytes, 0);
        }
    }

    public synchronized long usedBytes() {
        entries.cleanUp();
        return dictionaryBytes
                + entries.policy().eviction().orElseThrow().weightedSize().orElseThrow();
    }

    /**
     * Dictionaries cannot be evicted, since chunks refer to them. Large ones may take half the budget between them, and
     * small ones a little more, so that a column of millions of values cannot shut out the next table's handful.
     */
    private synchronized boolean spendOnDictionaries(long bytes, long totalBytes) {
        if (bytes != 0) {
            dictionaryBytes += bytes;
            entries.policy().eviction().orElseThrow().setMaximum(Math.max(0, budgetBytes - dictionaryBytes));
        }
        return dictionaryBytes + totalBytes / 4
                < (totalBytes < SMALL_DICTIONARY_BYTES ? budgetBytes / 8 * 5 : budgetBytes / 2);
    }
}
