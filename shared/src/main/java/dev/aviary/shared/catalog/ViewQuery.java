package dev.aviary.shared.catalog;

import java.util.List;

/**
 * A view's query as it was written. Its names resolve anew at each snapshot.
 *
 * @param database where unqualified names are looked up
 * @param columnNames the names that the view gives its columns; empty to keep the query's own
 */
public record ViewQuery(String sql, String database, List<String> columnNames) {}
