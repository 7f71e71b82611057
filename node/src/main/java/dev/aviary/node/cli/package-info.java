/** The command line: options, their {@code AVIARY_*} variables, and exit codes. The work is done elsewhere. */
package dev.aviary.node.cli;
