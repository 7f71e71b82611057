package dev.aviary.coordinator.view;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.aviary.coordinator.sql.Binder;
import dev.aviary.shared.catalog.AnalyticalView;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.plan.Plan;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Resolves the views' queries, once for each version of the definitions. Thread-safe. */
public final class ViewShapes {
    private static final int VERSIONS_KEPT = 4;

    private final Binder binder;
    private final Cache<Long, Map<Long, Resolution>> byDefinitionsVersion = Caffeine.newBuilder()
            .maximumSize(VERSIONS_KEPT)
            .executor(Runnable::run)
            .build();

    private sealed interface Resolution {}

    private record Valid(ViewShape shape) implements Resolution {}

    private record Invalid(ErrorCode code, String reason) implements Resolution {}

    public ViewShapes(Binder binder) {
        this.binder = binder;
    }

    /** @throws AviaryException if the view is invalid: its query no longer resolves to something that can be stored */
    public ViewShape of(AnalyticalView view, Catalog catalog) {
        return switch (Objects.requireNonNull(resolutions(catalog).get(view.id()))) {
            case Valid(ViewShape shape) -> shape.at(catalog);
            case Invalid(ErrorCode code, String reason) ->
                throw new AviaryException(
                        code, "View \"%s\" is invalid: %s".formatted(view.name().name(), reason));
        };
    }

    /** The valid views on a table, oldest first. */
    List<ViewShape> on(Table table, Catalog catalog) {
        List<ViewShape> shapes = new ArrayList<>();
        for (Resolution resolution : resolutions(catalog).values()) {
            if (resolution instanceof Valid(ViewShape shape) && shape.table().id() == table.id()) {
                shapes.add(shape.at(catalog));
            }
        }
        return shapes;
    }

    /** Refuses a definition that cannot be stored. */
    public static void check(Plan plan, Catalog catalog) {
        var _ = ViewShape.of(0, plan, catalog);
    }

    private Map<Long, Resolution> resolutions(Catalog catalog) {
        return byDefinitionsVersion.get(catalog.definitionsVersion(), _ -> {
            Map<Long, Resolution> all = new LinkedHashMap<>();
            catalog.all(AnalyticalView.class).forEach(view -> all.put(view.id(), resolve(view, catalog)));
            return all;
        });
    }

    private Resolution resolve(AnalyticalView view, Catalog catalog) {
        try {
            Plan plan = binder.bindView(view.query(), ZoneId.of(view.timeZone()), catalog)
                    .plan();
            return new Valid(ViewShape.of(view.id(), plan, catalog));
        } catch (AviaryException e) {
            if (e.code() == ErrorCode.CANCELLED) {
                throw e;
            }
            return new Invalid(e.code(), e.getMessage());
        }
    }
}
