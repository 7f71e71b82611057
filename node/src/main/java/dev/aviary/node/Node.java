package dev.aviary.node;

import dev.aviary.coordinator.Coordinator;
import dev.aviary.coordinator.catalog.CatalogService;
import dev.aviary.coordinator.catalog.Journal;
import dev.aviary.coordinator.session.Accounts;
import dev.aviary.coordinator.session.Sessions;
import dev.aviary.coordinator.sql.Binder;
import dev.aviary.flight.FlightSqlServer;
import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.cluster.ClusterOfOne;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.parquet.ReaderWarmUp;
import dev.aviary.shared.storage.FileStore;
import dev.aviary.shared.storage.LocalFileStore;
import dev.aviary.worker.Workers;
import dev.aviary.worker.scan.ScanWarmUp;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.Function;
import org.apache.pekko.actor.typed.ActorSystem;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running node: a cluster of one with every role. Its parts stop in the reverse of the order in which they start. */
public final class Node implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Node.class);

    private final Deque<AutoCloseable> parts;
    private final String host;
    private final HealthServer http;
    private final CatalogService catalog;
    private final Workers workers;
    private final FlightSqlServer flight;

    private Node(NodeConfig config, Function<Path, FileStore> storeOn, Deque<AutoCloseable> parts) {
        this.parts = parts;
        host = config.bind().replaceAll("^\\[(.*)]$", "$1");
        InetSocketAddress httpAddress = new InetSocketAddress(host, config.httpPort());
        if (httpAddress.isUnresolved()) {
            throw new AviaryException(ErrorCode.INVALID_ARGUMENT, "Cannot listen on " + host + ": the host is unknown");
        }
        DataFolder folder = new DataFolder(config.data());
        parts.push(folder.lock());
        http = own(new HealthServer(httpAddress));

        // The planner takes about as long to load as the cluster does to form.
        Binder binder = new Binder();
        inBackground("planner-warm-up", binder::warmUp);

        ActorSystem<Void> system = ClusterOfOne.start(config.actors().withFallback(Journal.sqlite(folder.journal())));
        parts.push(() -> ClusterOfOne.stop(system));
        FileStore files = storeOn.apply(folder.warehouse());
        catalog = own(CatalogService.start(system, files));
        workers = own(Workers.start(system, catalog.snapshots(), files, config.workers()));
        Coordinator coordinator = own(Coordinator.start(
                system, catalog, binder, workers.rootRunner(), files, folder.warehouse(), config.pace()));
        Accounts accounts = new Accounts(catalog.snapshots(), catalog.commits());
        flight = own(FlightSqlServer.start(
                new Sessions(accounts, coordinator.engine(), config.defaults()), host, config.flightPort()));

        AviaryException.await(catalog.ready());
        accounts.ensureAdmin(() -> Objects.requireNonNullElseGet(config.firstAdminPassword(), folder::makePassword));
        folder.publishAddress(address(
                "grpc", httpAddress.getAddress().isAnyLocalAddress() ? NodeConfig.LOOPBACK : host, flight.port()));
        http.setReady(true);
        parts.push(() -> http.setReady(false));
    }

    /**
     * Returns once the node can answer.
     *
     * @throws AviaryException if it cannot start, and then nothing is left running. {@code CONFLICT} says that another
     *     node has the data folder
     */
    public static Node start(NodeConfig config) {
        return start(config, LocalFileStore::new);
    }

    /** @param storeOn makes the file store, given the warehouse folder */
    static Node start(NodeConfig config, Function<Path, FileStore> storeOn) {
        Deque<AutoCloseable> parts = new ArrayDeque<>();
        try {
            return new Node(config, storeOn, parts);
        } catch (RuntimeException | LinkageError e) {
            stop(parts);
            throw e;
        }
    }

    /** Has the scanning loops compiled before a query needs them. It pays only in a node that will run for a while. */
    public synchronized void warmUp() {
        inBackground("kernel-warm-up", () -> {
            ReaderWarmUp.run();
            ScanWarmUp.run();
        });
    }

    public int flightPort() {
        return flight.port();
    }

    public int httpPort() {
        return http.port();
    }

    public URI flightAddress() {
        return address("grpc", host, flightPort());
    }

    public URI httpAddress() {
        return address("http", host, httpPort());
    }

    public Snapshots snapshots() {
        return catalog.snapshots();
    }

    public Workers workers() {
        return workers;
    }

    /** May be called again, and from any thread. */
    @Override
    public synchronized void close() {
        stop(parts);
    }

    private <T extends AutoCloseable> T own(T part) {
        parts.push(part);
        return part;
    }

    private static void inBackground(String name, Runnable work) {
        Thread.ofPlatform().name(name).daemon().start(work);
    }

    private static URI address(String scheme, String host, int port) {
        return URI.create(scheme + "://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port);
    }

    private static void stop(Deque<AutoCloseable> parts) {
        while (!parts.isEmpty()) {
            try {
                parts.pop().close();
            } catch (Exception e) {
                LOG.warn("A part of the node did not stop cleanly", e);
            }
        }
    }
}
