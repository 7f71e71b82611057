package dev.aviary.shared.storage;

import java.time.Instant;

/**
 * One version of one file.
 *
 * @param stamp a token that changes whenever the content may have
 * @param changedAt when the file was last written, renamed or moved into place
 */
public record FileEntry(String path, long bytes, String stamp, Instant changedAt) {}
