package dev.aviary.flight;

import dev.aviary.coordinator.session.Directory;
import dev.aviary.coordinator.session.Engine;
import dev.aviary.coordinator.session.Outcome;
import dev.aviary.coordinator.session.Rows;
import dev.aviary.coordinator.session.Scope;
import dev.aviary.coordinator.session.Session;
import dev.aviary.coordinator.session.Signature;
import dev.aviary.shared.catalog.QualifiedName;
import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** An engine whose statements are whatever a test declares. It notes what it was asked to do. */
final class FakeEngine implements Engine, Directory {
    /** Each statement that was executed as a write, with its parameters. */
    final List<Rows> writes = new CopyOnWriteArrayList<>();

    final AtomicInteger readsStarted = new AtomicInteger();
    final Semaphore readsClosed = new Semaphore(0);

    private final Map<String, Signature> signatures = new ConcurrentHashMap<>();
    private final Map<String, Function<Rows, BatchStream>> reads = new ConcurrentHashMap<>();
    private final Map<String, Function<Rows, Outcome>> writers = new ConcurrentHashMap<>();

    void onRead(String sql, Signature signature, Function<Rows, BatchStream> read) {
        signatures.put(sql, signature);
        reads.put(sql, read);
    }

    void onWrite(String sql, Signature signature, Function<Rows, Outcome> write) {
        signatures.put(sql, signature);
        writers.put(sql, write);
    }

    @Override
    public Signature prepare(String sql, Scope scope) {
        if (!signatures.containsKey(sql)) {
            throw new AviaryException(ErrorCode.SYNTAX_ERROR, "Cannot parse " + sql);
        }
        return signatures.get(sql);
    }

    @Override
    public Outcome execute(String sql, Rows parameters, Session session) {
        Signature signature = prepare(sql, session.scope());
        if (reads.containsKey(sql)) {
            return new Outcome.Read(sql, signature.fields(), parameters);
        }
        writes.add(parameters);
        return writers.get(sql).apply(parameters);
    }

    @Override
    public BatchStream read(Outcome.Read read, Scope scope) {
        readsStarted.incrementAndGet();
        BatchStream batches = reads.get(read.sql()).apply(read.parameters());
        return new BatchStream() {
            @Override
            public Batch next() {
                return batches.next();
            }

            @Override
            public void close() {
                readsClosed.release();
            }
        };
    }

    @Override
    public Directory directory() {
        return this;
    }

    @Override
    public String database(String name) {
        if (!databases(null).contains(name)) {
            throw new AviaryException(ErrorCode.NOT_FOUND, "No database " + name);
        }
        return name;
    }

    @Override
    public List<String> databases(String pattern) {
        return List.of("default", "sales");
    }

    @Override
    public List<Entry> relations(String databasePattern, String namePattern) {
        return List.of(
                new Entry(new QualifiedName("sales", "daily"), Kind.ANALYTICAL_VIEW),
                new Entry(new QualifiedName("sales", "orders"), Kind.EXTERNAL_TABLE));
    }

    @Override
    public List<Field> columns(QualifiedName relation, Scope scope) {
        return List.of(new Field("id", DataType.BIGINT), new Field("tags", DataType.NESTED));
    }
}
