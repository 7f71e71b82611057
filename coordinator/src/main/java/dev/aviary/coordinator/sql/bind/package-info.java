/**
 * From a query's syntax tree to a plan. Calcite validates, converts and pushes filters down, but DuckDB's rules decide
 * what names and expressions mean:
 *
 * <ol>
 *   <li>{@code Preparation} looks up tables, expands views, and refuses what is not built yet.
 *   <li>{@code Validator} has Calcite work out each SELECT's inputs. {@code SelectResolver} then resolves the clauses
 *       through the function table, into calls with fixed types and explicit casts, and Calcite checks the result.
 *   <li>{@code Converter} makes relational algebra, and {@code FilterPushDown} rewrites it.
 *   <li>{@code PlanBuilder} turns that into a {@code Plan}, and {@code ColumnPruning} drops what nobody reads.
 * </ol>
 *
 * Calcite never sees a literal's value and is given no rule for any function, so it cannot coerce or fold.
 */
package dev.aviary.coordinator.sql.bind;
