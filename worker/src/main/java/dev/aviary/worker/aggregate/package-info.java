/**
 * Grouping. Rows get group ids first, and then each state is updated in one tight loop. Each state is written once, as
 * update, merge and finish, and serves queries, the merge between workers and views alike.
 */
package dev.aviary.worker.aggregate;
