package dev.aviary.worker.write;

import java.util.UUID;

/** Names new files. A name is random, so that no user's text ever reaches a path; the catalog says whose file it is. */
final class WarehousePaths {
    private WarehousePaths() {}

    static String fresh(String folder) {
        return folder + "/" + UUID.randomUUID() + ".parquet";
    }
}
