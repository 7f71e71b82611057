/** SQL types and their single values. Touches only errors. */
package dev.aviary.shared.type;
