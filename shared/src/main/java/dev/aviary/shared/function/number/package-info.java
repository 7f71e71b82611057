/** Arithmetic and mathematical functions on integers, decimals and floats. */
package dev.aviary.shared.function.number;
