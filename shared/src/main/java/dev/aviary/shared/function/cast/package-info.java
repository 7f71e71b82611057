/** The kernels of CAST and TRY_CAST. Which casts exist is decided with the type rules. */
package dev.aviary.shared.function.cast;
