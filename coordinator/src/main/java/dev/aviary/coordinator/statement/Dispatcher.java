package dev.aviary.coordinator.statement;

import dev.aviary.coordinator.refresh.AnalyticalViews;
import dev.aviary.coordinator.session.Outcome;
import dev.aviary.coordinator.session.Rows;
import dev.aviary.coordinator.session.Scope;
import dev.aviary.coordinator.session.Setting;
import dev.aviary.coordinator.session.Signature;
import dev.aviary.coordinator.sql.Name;
import dev.aviary.coordinator.sql.QueryText;
import dev.aviary.coordinator.sql.Statement;
import dev.aviary.shared.column.BatchStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one place that says what each kind of statement does. */
final class Dispatcher {
    private final QueryActions queries;
    private final Listings listings;
    private final Definitions definitions;
    private final TableActions tables;
    private final ExternalTableActions externalTables;
    private final AnalyticalViews views;

    Dispatcher(
            QueryActions queries,
            Listings listings,
            Definitions definitions,
            TableActions tables,
            ExternalTableActions externalTables,
            AnalyticalViews views) {
        this.queries = queries;
        this.listings = listings;
        this.definitions = definitions;
        this.tables = tables;
        this.externalTables = externalTables;
        this.views = views;
    }

    /** Known without resolving a name, as it must be for a script's last statement. */
    static boolean returnsRows(Statement statement) {
        return switch (statement) {
            case Statement.Query _,
                    Statement.Explain _,
                    Statement.RefreshViews _,
                    Statement.ShowSettings _,
                    Statement.ShowDatabases _,
                    Statement.ShowTables _,
                    Statement.ShowViews _,
                    Statement.ShowAnalyticalViews _,
                    Statement.ShowPartitions _,
                    Statement.Describe _,
                    Statement.DescribeQuery _ -> true;
            case Statement.Insert _,
                    Statement.CreateDatabase _,
                    Statement.DropDatabase _,
                    Statement.Use _,
                    Statement.CreateTable _,
                    Statement.CreateExternalTable _,
                    Statement.ViewDefinition _,
                    Statement.Drop _,
                    Statement.RefreshTable _,
                    Statement.Set _,
                    Statement.Reset _ -> false;
        };
    }

    Action resolve(Statement statement, Scope scope) {
        return switch (statement) {
            case Statement.Query(QueryText query) -> queries.query(query, scope);
            case Statement.Explain explain -> queries.explain(explain, scope);

            case Statement.Insert insert -> tables.insert(insert, scope);
            case Statement.CreateTable create -> tables.create(create, scope);
            case Statement.CreateExternalTable create -> Action.command(_ -> externalTables.create(create, scope));
            case Statement.RefreshTable refresh -> Action.command(_ -> externalTables.refresh(refresh, scope));

            case Statement.CreateDatabase create -> Action.command(_ -> definitions.createDatabase(create));
            case Statement.DropDatabase drop -> Action.command(session -> definitions.dropDatabase(drop, session));
            case Statement.CreateView create -> Action.command(_ -> definitions.createView(create, scope));
            case Statement.Drop drop -> Action.command(_ -> definitions.drop(drop, scope));

            case Statement.CreateAnalyticalView create -> Action.command(_ -> createAnalyticalView(create, scope));
            case Statement.RefreshViews refresh ->
                new Action.Write(
                        new Signature(AnalyticalViews.REFRESH_FIELDS, List.of()),
                        (_, _) -> new Outcome.Report(
                                Rows.of(AnalyticalViews.REFRESH_FIELDS, views.refresh(refresh, scope))));
            case Statement.ShowAnalyticalViews _ ->
                new Action.Read(
                        new Signature(AnalyticalViews.SHOW_FIELDS, List.of()),
                        _ -> BatchStream.of(List.of(views.show(scope))));

            case Statement.Use(Name database) -> Action.command(session -> session.use(database.text()));
            case Statement.Set(Name name, String value) -> Action.command(session -> session.set(setting(name), value));
            case Statement.Reset reset ->
                Action.command(session -> settings(reset.setting()).forEach(session::reset));

            case Statement.ShowSettings show ->
                show.setting() == null ? Listings.settings(scope) : Listings.setting(setting(show.setting()), scope);
            case Statement.ShowDatabases _ -> listings.databases();
            case Statement.ShowTables show -> listings.tables(show.database(), scope);
            case Statement.ShowViews show -> listings.views(show.database(), scope);
            case Statement.ShowPartitions show -> listings.partitions(show.table(), scope);
            case Statement.Describe describe -> listings.describe(describe.relation(), scope);
            case Statement.DescribeQuery describe -> listings.describe(describe.query(), scope);
        };
    }

    private void createAnalyticalView(Statement.CreateAnalyticalView create, Scope scope) {
        definitions.create(
                create.name(), create.ifExists(), scope, (name, replace) -> views.define(create, name, replace, scope));
        views.noticeNewView();
    }

    private static Setting setting(Name name) {
        return name.position().locating(() -> Setting.named(name.text()));
    }

    private static List<Setting> settings(@Nullable Name oneOrAll) {
        return oneOrAll == null ? List.of(Setting.values()) : List.of(setting(oneOrAll));
    }
}
