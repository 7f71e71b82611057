/** The SQL shell: a Flight SQL client, where its statements come from, and how their results are shown. */
package dev.aviary.node.shell;
