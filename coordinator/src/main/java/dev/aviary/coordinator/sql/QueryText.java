package dev.aviary.coordinator.sql;

/**
 * A query within a statement. It is parsed when it is bound, so a query whose plan is cached is never parsed at all.
 *
 * @param source the whole statement, which errors quote
 */
public record QueryText(String source, int start, int end) {
    /** A text that is a query and nothing else. */
    public static QueryText of(String sql) {
        return new QueryText(sql, 0, sql.length());
    }

    public String sql() {
        return source.substring(start, end);
    }

    public Position position() {
        return new Position(source, start);
    }
}
