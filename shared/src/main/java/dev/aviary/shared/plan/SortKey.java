package dev.aviary.shared.plan;

/** A column to order by. */
public record SortKey(int column, boolean descending, boolean nullsFirst) {}
