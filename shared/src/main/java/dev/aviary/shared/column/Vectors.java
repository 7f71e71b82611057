package dev.aviary.shared.column;

import java.util.Set;
import jdk.incubator.vector.IntVector;

/** What this processor's vector unit can do. */
public final class Vectors {
    /**
     * Whether {@code compress} and {@code expand} are instructions, as they are from AVX2 on. Elsewhere they are far
     * slower than a plain loop.
     */
    public static final boolean COMPRESS = IntVector.SPECIES_PREFERRED.length() >= 8
            && Set.of("amd64", "x86_64").contains(System.getProperty("os.arch"));

    private Vectors() {}
}
