package dev.aviary.coordinator.catalog;

import dev.aviary.shared.catalog.Change;
import java.util.List;
import java.util.UUID;

/** The journal's one kind of event. Its number in the journal is the version of the catalog that it leads to. */
record Committed(UUID commitId, List<Change> changes) {}
