package natgrad.kernels;

/**
 * A shot as a backend sees it.
 *
 * @param strengths the amplitude of each source probe
 * @param signal what the sources emit at each step, until it ends
 */
public record GridShot(Probes sources, float[] strengths, float[] signal, Probes receivers, Reach reach) {}
