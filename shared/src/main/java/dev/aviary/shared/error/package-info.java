/** The one exception that Aviary raises, and its codes. Touches nothing else. */
package dev.aviary.shared.error;
