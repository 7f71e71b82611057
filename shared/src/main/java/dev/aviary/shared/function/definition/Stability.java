package dev.aviary.shared.function.definition;

/** What a function's result depends on. */
public enum Stability {
    /** Its arguments alone. */
    IMMUTABLE,
    /** The run of the statement: its time or its session. */
    STABLE,
    /** Nothing that repeats. */
    VOLATILE
}
