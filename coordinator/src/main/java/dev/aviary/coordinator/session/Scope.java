package dev.aviary.coordinator.session;

/** Who runs a statement, and what its unqualified names and settings mean. */
public record Scope(String user, String database, Settings settings) {}
