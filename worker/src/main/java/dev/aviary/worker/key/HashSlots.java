package dev.aviary.worker.key;

/** Open-addressed tables whose slots are {@code hash << 32 | id + 1}, with 0 for empty. */
final class HashSlots {
    private HashSlots() {}

    static long[] doubled(long[] old) {
        long[] slots = new long[Math.multiplyExact(old.length, 2)];
        int mask = slots.length - 1;
        for (long entry : old) {
            if (entry != 0) {
                int slot = (int) (entry >> 32) & mask;
                while (slots[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = entry;
            }
        }
        return slots;
    }
}
