package dev.aviary.coordinator.sql;

import dev.aviary.shared.catalog.Catalog;
import java.util.Collection;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds what a misspelt name was meant to be. */
public final class NearNames {
    private NearNames() {}

    /** The end of a message: {@code . Did you mean "x"?}, or nothing if no candidate is near. */
    public static String hint(String name, Collection<String> candidates) {
        String nearest = nearest(name, candidates);
        return nearest == null ? "" : ". Did you mean \"" + nearest + "\"?";
    }

    /** The candidate that the fewest slips of the keyboard lead to, if they are few for a name of this length. */
    public static @Nullable String nearest(String name, Collection<String> candidates) {
        String wanted = Catalog.fold(name);
        int fewest = 2 + wanted.length() / 4;
        String nearest = null;
        for (String candidate : candidates) {
            if (Math.abs(candidate.length() - wanted.length()) < fewest) {
                int slips = slips(wanted, Catalog.fold(candidate));
                if (slips < fewest && slips < Math.max(wanted.length(), candidate.length())) {
                    fewest = slips;
                    nearest = candidate;
                }
            }
        }
        return nearest;
    }

    /** Edit distance, where swapping two neighbours is one edit. */
    private static int slips(String from, String to) {
        int[] twoAbove = new int[0];
        int[] above = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int[] row = new int[to.length() + 1];
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replace = above[j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replace, 1 + Math.min(above[j], row[j - 1]));
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    row[j] = Math.min(row[j], twoAbove[j - 2] + 1);
                }
            }
            twoAbove = above;
            above = row;
        }
        return above[to.length()];
    }
}
