/**
 * What kernels are made of: the frame of a call, masks of wanted rows, ranges, and loops that many functions share.
 * Touches columns, expressions and types, and knows no function by name.
 */
package dev.aviary.shared.function.kernel;
