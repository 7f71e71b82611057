/** {@code aviary bench}. It meets Aviary only as a user does, through the launcher and JDBC, and sees no other module. */
package dev.aviary.loadtests;
