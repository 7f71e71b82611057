package dev.aviary.coordinator.sql;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.aviary.coordinator.sql.bind.Template;
import dev.aviary.coordinator.sql.parse.Lexemes;
import java.util.BitSet;
import java.util.function.Supplier;

/**
 * Keeps bound queries by their text, and templates by their shape: the text without the literals that the template has
 * lifted. A dashboard sends one shape with ever new literals, and only its first query is planned.
 */
final class PlanCache {
    private static final int MOST_CHARACTERS = 4 * 1024 * 1024;

    /** What an entry weighs beyond its text, so that the number of entries is bounded too. */
    private static final int ENTRY_CHARACTERS = 1024;

    /** Longer texts are bulk loads, which do not come again. */
    private static final int LONGEST_TEXT = 256 * 1024;

    /** @param context all that the plan depends on beside the text */
    private record Key(Object context, String text) {}

    private final Cache<Key, BoundQuery> queries = bounded();
    private final Cache<Key, Template> templates = bounded();

    /** Which literals are lifted is known only from a template, so it is kept by the text without any literals. */
    private final Cache<Key, BitSet> lifted = bounded();

    BoundQuery query(Object context, QueryText text, Supplier<BoundQuery> bind) {
        if (text.end() - text.start() > LONGEST_TEXT) {
            return bind.get();
        }
        Key key = new Key(context, text.sql());
        BoundQuery query = queries.getIfPresent(key);
        if (query == null) {
            query = bind.get();
            queries.put(key, query);
        }
        return query;
    }

    Template template(Object context, Lexemes text, Supplier<Template> plan) {
        if (text.source().length() > LONGEST_TEXT) {
            return plan.get();
        }
        Key outline = new Key(context, text.without(index -> text.get(index).literal()));
        BitSet known = lifted.getIfPresent(outline);
        Template template = known == null ? null : templates.getIfPresent(new Key(context, text.without(known::get)));
        if (template == null) {
            template = plan.get();
            BitSet holes = template.lifted();
            templates.put(new Key(context, text.without(holes::get)), template);
            lifted.put(outline, holes);
        }
        return template;
    }

    private static <V> Cache<Key, V> bounded() {
        return Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(MOST_CHARACTERS)
                .weigher((Key key, V _) -> ENTRY_CHARACTERS + key.text().length())
                .build();
    }
}
