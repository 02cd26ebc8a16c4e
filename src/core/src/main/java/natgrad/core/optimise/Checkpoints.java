package natgrad.core.optimise;

import java.util.List;
import java.util.function.Consumer;

/**
 * How a run is saved and resumed. Given the same problem as at first, a resumed run takes the same steps to the bit.
 *
 * @param from the state to go on from, or nothing for a new run
 * @param sink hears the state after each iteration, and keeps whichever it likes
 */
public record Checkpoints(List<double[]> from, Consumer<List<double[]>> sink) {
    public static final Checkpoints NONE = new Checkpoints(List.of(), _ -> {});
}
