package natgrad.kernels.tornado;

import java.util.stream.Stream;

/**
 * What TornadoVM does not tell of a device, as it was when the process first looked.
 *
 * @param identity the same in all the processes of a machine that see this card, whatever number each gives it
 * @param freeBytes its memory that no process had taken
 */
record Card(String identity, long freeBytes) {
    /** For a driver that tells neither. Two processes then see the same card if they were given the same list of cards. */
    static Card unknown(String id, long totalBytes) {
        return new Card(
                id
                        + Stream.of(
                                        "CUDA_VISIBLE_DEVICES",
                                        "ROCR_VISIBLE_DEVICES",
                                        "GPU_DEVICE_ORDINAL",
                                        "ZE_AFFINITY_MASK")
                                .map(System::getenv)
                                .toList(),
                totalBytes);
    }
}
