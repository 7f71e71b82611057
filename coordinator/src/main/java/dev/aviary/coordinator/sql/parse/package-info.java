/**
 * From text to statement records and Calcite's syntax trees. {@code Grammar} is generated from Calcite's template and
 * {@code src/main/codegen}; the lexer that feeds it is Aviary's own. Knows nothing of the catalog's contents.
 */
package dev.aviary.coordinator.sql.parse;
