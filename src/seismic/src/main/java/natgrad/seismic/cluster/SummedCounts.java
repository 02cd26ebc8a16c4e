package natgrad.seismic.cluster;

import java.util.List;
import natgrad.core.optimise.Resumable;
import natgrad.core.optimise.StateSerialiser;

/**
 * Saves counts that each rank keeps and whose sums alone matter, such as of its solves. The first rank takes over the
 * sums, so that the state suits any number of ranks.
 */
public record SummedCounts(Resumable own, Ranks ranks) implements Resumable {
    @Override
    public void exchange(StateSerialiser memory) {
        List<double[]> sums = memory.keep(StateSerialiser.of(own).stream()
                .map(counts -> ranks.sum(counts.clone()))
                .toList());
        StateSerialiser.restore(
                sums.stream()
                        .map(sum -> ranks.isFirst() ? sum : new double[sum.length])
                        .toList(),
                own);
    }
}
