/** Comparisons, three-valued logic, IN, and the functions that choose among their arguments. */
package dev.aviary.shared.function.logic;
