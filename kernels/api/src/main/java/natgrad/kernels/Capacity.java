package natgrad.kernels;

import java.util.List;

/** The most that a propagator will be asked to hold. Each lane advances a batch of shots together. */
public record Capacity(int lanes, int batch, Points points, Stores stores) {
    /**
     * The most in any shot.
     *
     * @param probes of its sources, or of its receivers
     * @param links the entries of the map between its receivers and their probes
     */
    public record Points(int probes, int receivers, int links) {
        public Points atLeast(Points other) {
            return new Points(
                    Math.max(probes, other.probes), Math.max(receivers, other.receivers), Math.max(links, other.links));
        }
    }

    /**
     * Room for background wavefields. Each store serves one batch.
     *
     * @param bytes for each shot: its checkpoints, and then the q of one segment
     * @param compressed whether q keeps only the upper 16 bits of each float, rounded
     */
    public record Stores(int count, long bytes, boolean compressed) {
        public static final Stores NONE = new Stores(0, 0, false);

        public int cellBytes() {
            return compressed ? Short.BYTES : Float.BYTES;
        }
    }

    /** The kernels check no index, so this must come before them. */
    public void require(List<GridShot> shots) {
        if (shots.size() > batch
                || !shots.stream()
                        .allMatch(shot -> shot.sources().count() <= points.probes
                                && shot.receivers().count() <= points.probes
                                && shot.receivers().points() <= points.receivers
                                && shot.receivers().toPoints().entries() <= points.links)) {
            throw new IllegalArgumentException("The batch exceeds " + this);
        }
    }

    /** The part of a store that a shot's segment takes, with the checkpoints before it. It must fit. */
    public long storedBytes(ActiveRegion reach, Segment segment, long checkpointBytes) {
        long bytes = segment.checkpoints() * checkpointBytes
                + stores.cellBytes() * reach.cells(segment.first(), segment.end());
        if (bytes > stores.bytes) {
            throw new IllegalArgumentException(segment + " exceeds " + stores);
        }
        return bytes;
    }
}
