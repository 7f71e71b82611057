package dev.aviary.coordinator.catalog;

import dev.aviary.coordinator.catalog.CatalogActor.Commit;
import dev.aviary.coordinator.catalog.CatalogActor.Outcome;
import dev.aviary.shared.error.AviaryException;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides the commits that are written together. Each sees those before it, and one's refusal spares the others. */
final class CommitGroup {
    private static final Logger LOG = LoggerFactory.getLogger(CommitGroup.class);

    private final List<Committed> events = new ArrayList<>();
    private CatalogState state;

    CommitGroup(CatalogState state) {
        this.state = state;
    }

    /** The outcome holds only once {@link #events()} are in the journal. */
    Outcome add(Commit commit) {
        Long earlier = state.versionOf(commit.id(), commit.afterVersion());
        if (earlier != null) {
            return new Outcome.Done(earlier);
        }
        if (!state.remembersAllAfter(commit.afterVersion())) {
            return new Outcome.Unknown();
        }
        Committed event = new Committed(commit.id(), commit.changes());
        try {
            state = state.after(event);
        } catch (AviaryException refusal) {
            return new Outcome.Refused(refusal);
        } catch (RuntimeException e) {
            LOG.error("A malformed commit was refused", e);
            return new Outcome.Refused(AviaryException.from(e));
        }
        events.add(event);
        return new Outcome.Done(state.catalog().version());
    }

    List<Committed> events() {
        return List.copyOf(events);
    }
}
