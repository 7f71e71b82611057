/** Typed scalar expressions as values: equal expressions are equal objects. Touches only types. */
package dev.aviary.shared.expr;
