/**
 * Values in bulk. A {@link dev.aviary.shared.column.Batch} of columns flows between operators; a
 * {@link dev.aviary.shared.column.Chunk} is a row group's column at rest, in its narrowest form. Touches only types.
 */
package dev.aviary.shared.column;
