package dev.aviary.shared.column;

/**
 * Strings by code. It only grows, so a code means the same string for as long as the dictionary lives, and work done
 * for a code can be remembered by the dictionary's identity. One thread adds at a time; any may read.
 *
 * <p>Entries are never NULL. They may repeat, and there may be entries that no row uses.
 */
public class Dictionary {
    private final BytesColumn store;
    private volatile BytesColumn published;

    public Dictionary() {
        this(new BytesColumn());
    }

    /** Takes over a column without NULLs. */
    public Dictionary(BytesColumn entries) {
        this.store = entries;
        this.published = view();
    }

    /** The entries published so far. The result never changes. */
    public final BytesColumn entries() {
        return published;
    }

    /** Adds an entry and returns its code, which readers can use after the next {@link #publish()}. */
    public final int add(byte[] source, int start, int end) {
        store.append(source, start, end);
        return store.size() - 1;
    }

    public final void publish() {
        published = view();
    }

    /** Every entry, published or not, for the thread that adds. */
    public final BytesColumn pendingEntries() {
        return store;
    }

    private BytesColumn view() {
        return BytesColumn.wrap(store.bytes(), store.offsets(), store.size(), null);
    }
}
