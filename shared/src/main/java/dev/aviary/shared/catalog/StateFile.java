package dev.aviary.shared.catalog;

/**
 * A file of a view's states.
 *
 * @param partitions how many partitions have their states in it. It is retired when the last one leaves
 */
public record StateFile(long id, int partitions) {}
