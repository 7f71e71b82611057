/** What every suite needs: a server process, the peer, races by turns with checked answers, and a report. */
package dev.aviary.loadtests.harness;
