package dev.aviary.coordinator.refresh;

import dev.aviary.coordinator.session.Scope;
import dev.aviary.coordinator.session.Settings;
import dev.aviary.coordinator.sql.Binder;
import dev.aviary.coordinator.sql.Lookup;
import dev.aviary.coordinator.sql.Name;
import dev.aviary.coordinator.sql.Statement;
import dev.aviary.coordinator.view.ViewShapes;
import dev.aviary.coordinator.view.ViewStatus;
import dev.aviary.shared.catalog.AnalyticalView;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.QualifiedName;
import dev.aviary.shared.catalog.RefreshPolicy;
import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.column.Batch;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import dev.aviary.shared.type.Micros;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.javadsl.AskPattern;
import org.jspecify.annotations.Nullable;

/** The statements about analytical views. Its calls block. */
public final class AnalyticalViews {
    public static final List<Field> REFRESH_FIELDS = List.of(
            new Field("view", DataType.VARCHAR),
            new Field("partitions_refreshed", DataType.BIGINT),
            new Field("partitions_removed", DataType.BIGINT),
            new Field("partitions_unchanged", DataType.BIGINT),
            new Field("base_rows_read", DataType.BIGINT),
            new Field("seconds", DataType.DOUBLE));

    public static final List<Field> SHOW_FIELDS = List.of(
            new Field("name", DataType.VARCHAR),
            new Field("state", DataType.VARCHAR),
            new Field("partitions", DataType.BIGINT),
            new Field("partitions_behind", DataType.BIGINT),
            new Field("rows", DataType.BIGINT),
            new Field("base_rows", DataType.BIGINT),
            new Field("bytes", DataType.BIGINT),
            // On the session's clock and without a zone, since getObject in the JDBC driver fails on a zoned timestamp.
            new Field("last_refresh", DataType.TIMESTAMP),
            new Field("last_error", DataType.VARCHAR));

    private static final Duration DEFAULT_INTERVAL = Duration.ofMinutes(1);
    private static final Duration LONGEST_REFRESH = Duration.ofDays(7);

    private final ActorSystem<?> system;
    private final ActorRef<RefreshScheduler.Command> scheduler;
    private final Snapshots snapshots;
    private final Binder binder;
    private final ViewShapes shapes;

    public AnalyticalViews(
            ActorSystem<?> system,
            ActorRef<RefreshScheduler.Command> scheduler,
            Snapshots snapshots,
            Binder binder,
            ViewShapes shapes) {
        this.system = system;
        this.scheduler = scheduler;
        this.snapshots = snapshots;
        this.binder = binder;
        this.shapes = shapes;
    }

    /** Checks a definition, and gives the change that creates the view with the session's settings. */
    public Change define(Statement.CreateAnalyticalView create, QualifiedName name, boolean replace, Scope scope) {
        Catalog catalog = snapshots.latest();
        ViewShapes.check(
                binder.checkAnalyticalDefinition(create, catalog, scope).plan(), catalog);
        Settings settings = scope.settings();
        RefreshPolicy policy = new RefreshPolicy(
                create.manual(),
                Objects.requireNonNullElse(create.every(), DEFAULT_INTERVAL).toMillis(),
                settings.numberOfInsertsForRefresh(),
                settings.maxPartitionsPerRefreshInsert(),
                settings.refreshRestartability());
        return new Change.CreateAnalyticalView(
                name,
                create.stored(scope.database()),
                settings.timeZone().getId(),
                Name.texts(create.partitionedBy()),
                policy,
                replace);
    }

    /** Starts the first refresh of a view that has just been created, unless it is manual. */
    public void noticeNewView() {
        scheduler.tell(new RefreshScheduler.Check());
    }

    /** Refreshes one view, or all in the current database. If one of many fails, the others are still refreshed. */
    public Batch refresh(Statement.RefreshViews statement, Scope scope) {
        Catalog catalog = snapshots.latest();
        List<AnalyticalView> views = statement.view() == null
                ? viewsIn(scope.database(), catalog)
                : List.of(Lookup.relation(catalog, statement.view(), scope.database(), AnalyticalView.class));
        List<List<Object>> rows = new ArrayList<>();
        AviaryException firstFailure = null;
        for (AnalyticalView view : views) {
            long start = System.nanoTime();
            RefreshRequest request = RefreshRequest.explicit(view, statement.full(), scope.settings());
            CompletionStage<RefreshScheduler.Outcome> outcome = AskPattern.ask(
                    scheduler,
                    replyTo -> new RefreshScheduler.Refresh(request, replyTo),
                    LONGEST_REFRESH,
                    system.scheduler());
            switch (AviaryException.await(outcome)) {
                case RefreshScheduler.Outcome.Done(RefreshReport report) ->
                    rows.add(List.of(
                            view.name().name(),
                            report.partitionsRefreshed(),
                            report.partitionsRemoved(),
                            report.partitionsUnchanged(),
                            report.baseRowsRead(),
                            Math.round((System.nanoTime() - start) / 1e6) / 1e3));
                case RefreshScheduler.Outcome.Failed(AviaryException reason) -> {
                    String message =
                            "Could not refresh \"%s\": %s".formatted(view.name().name(), reason.getMessage());
                    firstFailure = firstFailure == null ? new AviaryException(reason.code(), message) : firstFailure;
                }
            }
        }
        if (firstFailure != null) {
            throw firstFailure;
        }
        return Batch.of(REFRESH_FIELDS.stream().map(Field::type).toList(), rows);
    }

    /** The views of the current database. */
    public Batch show(Scope scope) {
        Catalog catalog = snapshots.latest();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (AnalyticalView view : viewsIn(scope.database(), catalog)) {
            ViewStatus status = ViewStatus.of(view, catalog, shapes);
            Long succeededAtMillis =
                    view.lastRefresh() == null ? null : view.lastRefresh().succeededAtMillis();
            rows.add(Arrays.<@Nullable Object>asList(
                    view.name().name(),
                    status.state().name(),
                    status.partitions(),
                    status.partitionsBehind(),
                    status.rows(),
                    status.baseRows(),
                    status.bytes(),
                    succeededAtMillis == null ? null : onClockOf(scope, succeededAtMillis),
                    status.error()));
        }
        return Batch.of(SHOW_FIELDS.stream().map(Field::type).toList(), rows);
    }

    private static long onClockOf(Scope scope, long epochMillis) {
        long micros = epochMillis * Micros.MILLISECOND;
        return micros + Micros.offsetAt(micros, scope.settings().timeZone());
    }

    private static List<AnalyticalView> viewsIn(String database, Catalog catalog) {
        return catalog.all(AnalyticalView.class).stream()
                .filter(view -> view.name().database().equalsIgnoreCase(database))
                .sorted(Comparator.comparing(view -> Catalog.fold(view.name().name())))
                .toList();
    }
}
