package natgrad.kernels.cpu;

import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;
import natgrad.kernels.Scheme;

/** The vector shape of this processor. */
final class Simd {
    static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED.length() > Scheme.COLUMN
            ? FloatVector.SPECIES_512
            : FloatVector.SPECIES_PREFERRED;
    static final int LANES = SPECIES.length();
    static final long VECTOR = SPECIES.vectorByteSize();
    static final long CELL = Float.BYTES;

    /** The bytes of one row of one column. */
    static final long LINE = Scheme.COLUMN * CELL;

    static final ByteOrder ORDER = ByteOrder.nativeOrder();
    static final ValueLayout.OfFloat FLOAT = ValueLayout.JAVA_FLOAT_UNALIGNED;

    private Simd() {}
}
