package natgrad.cli;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import natgrad.seismic.Gathers;
import natgrad.seismic.cluster.World;
import org.jspecify.annotations.Nullable;

/** This rank's gathers in a job's truth. They are all simulated when the first is asked for, and then kept. */
final class SimulatedGathers implements Gathers {
    private final int[] shots;
    private @Nullable Simulation simulation;
    private Map<Integer, float[]> held = Map.of();

    /** Takes the numbers, from 1, of the shots that editing keeps. The others still count towards the noise's level. */
    SimulatedGathers(Simulation simulation, List<Long> kept) {
        this.simulation = simulation;
        // Shots are dealt to the ranks once they are edited.
        this.shots = IntStream.range(0, simulation.plan().survey().shots().size())
                .filter(shot -> {
                    int index = Collections.binarySearch(kept, shot + 1L);
                    return World.ranks().owns(index >= 0 ? index : shot);
                })
                .toArray();
    }

    @Override
    public synchronized float[] gather(int shot) {
        if (simulation != null) {
            held = simulation.of(shots);
            // Its plan holds fields of the model's size.
            simulation = null;
        }
        return Objects.requireNonNull(held.get(shot), "That shot is another rank's.");
    }
}
