package natgrad.seismic.cluster;

import java.util.List;
import natgrad.core.optimise.Memory;
import natgrad.core.optimise.Resumable;

/**
 * Saves counts that each rank keeps and whose sums alone matter, such as of its solves. The first rank takes over the
 * sums, so that the state suits any number of ranks.
 */
public record SummedCounts(Resumable own, Ranks ranks) implements Resumable {
    @Override
    public void exchange(Memory memory) {
        List<double[]> sums = memory.keep(
                Memory.of(own).stream().map(counts -> ranks.sum(counts.clone())).toList());
        Memory.restore(
                sums.stream()
                        .map(sum -> ranks.isFirst() ? sum : new double[sum.length])
                        .toList(),
                own);
    }
}
