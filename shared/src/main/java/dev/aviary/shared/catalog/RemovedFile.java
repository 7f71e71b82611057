package dev.aviary.shared.catalog;

/** A file that a commit takes out of a table. */
public record RemovedFile(long partitionId, long fileId) {}
