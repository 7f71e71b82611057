/**
 * Scalar functions: the table that declares them, constant folding, and the vectorized evaluator. The packages below
 * hold the kernels, by subject. DuckDB's behaviour is the specification. Touches expressions, columns and types.
 */
package dev.aviary.shared.function;
