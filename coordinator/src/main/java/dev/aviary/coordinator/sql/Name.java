package dev.aviary.coordinator.sql;

import java.util.List;

/** A name as it was written, without its quotes. */
public record Name(String text, Position position) {
    public static List<String> texts(List<Name> names) {
        return names.stream().map(Name::text).toList();
    }

    @Override
    public String toString() {
        return text;
    }
}
