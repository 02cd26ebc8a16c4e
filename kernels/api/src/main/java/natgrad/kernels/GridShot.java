package natgrad.kernels;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A shot as a backend sees it.
 *
 * @param strengths the amplitude of each source probe
 * @param signal what the sources emit at each step, until it ends
 * @param gates multiplies each sample of a gather by its own fixed weight, such as a mute's. Null if all weights are 1.
 */
public record GridShot(
        InterpolationWeights sources,
        float[] strengths,
        float[] signal,
        InterpolationWeights receivers,
        ActiveRegion reach,
        @Nullable UnaryOperator<float[]> gates) {}
