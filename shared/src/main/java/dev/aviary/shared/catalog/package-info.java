/**
 * What the cluster knows, as immutable values, and the changes that lead from one value to the next. These records are
 * the journal's stored format. Touches only types and errors.
 */
package dev.aviary.shared.catalog;
