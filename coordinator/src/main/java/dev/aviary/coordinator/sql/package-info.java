/**
 * SQL text in, statements and bound plans out. The types here are free of Calcite, which only the sub-packages see.
 * Touches the catalog model and the function table, and no actor.
 */
package dev.aviary.coordinator.sql;
