package natgrad.seismic.engine;

/**
 * What a plan does with its memory. Sizes are in bytes.
 *
 * @param wavefield one shot's subsampled background, uncompressed
 * @param kept the share of an evaluation's shots whose stores last from one product to the next
 * @param replays the sweeps that each adjoint spends on replaying from checkpoints
 * @param device the most that the backend takes on any one device
 * @param peak what the whole process is expected to take on the host
 * @param most what it may take if the waves reach further than expected
 * @param limit what it is allowed
 */
public record MemoryUse(
        long wavefield,
        double kept,
        double replays,
        boolean compressed,
        long device,
        long peak,
        long most,
        long limit) {}
