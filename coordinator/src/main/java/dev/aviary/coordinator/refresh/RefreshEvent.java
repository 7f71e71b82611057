package dev.aviary.coordinator.refresh;

/** What the scheduler journals. */
public sealed interface RefreshEvent {
    record Requested(RefreshRequest request) implements RefreshEvent {}

    record Ended(String requestId) implements RefreshEvent {}
}
