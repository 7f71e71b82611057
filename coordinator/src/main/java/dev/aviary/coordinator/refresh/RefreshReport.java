package dev.aviary.coordinator.refresh;

/** What a refresh did. */
public record RefreshReport(
        long partitionsRefreshed, long partitionsRemoved, long partitionsUnchanged, long baseRowsRead) {}
