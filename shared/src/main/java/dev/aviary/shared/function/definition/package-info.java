/** How a function is declared, and the type rules that resolve a call of it. Touches kernels only as a type. */
package dev.aviary.shared.function.definition;
