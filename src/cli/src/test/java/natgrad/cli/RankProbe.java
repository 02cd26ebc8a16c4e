package natgrad.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import natgrad.core.linear.Vectors;
import natgrad.seismic.cluster.Failure;
import natgrad.seismic.cluster.Machine;
import natgrad.seismic.cluster.RankFailedException;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.cluster.World;

/** A program for three real ranks on one machine, which checks the exchanges themselves. */
final class RankProbe {
    private RankProbe() {}

    public static void main(String[] arguments) {
        World.join();
        Ranks ranks = World.ranks();
        assertThat(World.machine())
                .isEqualTo(new Machine(0, 3, Math.max(1, Runtime.getRuntime().availableProcessors() / 3)));
        // More than two pieces.
        int length = 2_500_001;
        double[] sum = ranks.sum(Vectors.of(length, i -> i * (ranks.rank() + 1.0)));
        assertThat(Arrays.equals(sum, Vectors.of(length, i -> 6.0 * i))).isTrue();
        assertThat(Arrays.equals(ranks.from(2, ranks.rank() == 2 ? sum : new double[0]), sum))
                .isTrue();
        assertThat(faults()).isEqualTo(1);
        assertThatThrownBy(() -> ranks.sum(new double[1 + ranks.rank()])).isInstanceOf(RankFailedException.class);
        assertThat(World.leave(0, _ -> {})).contains(Failure.OUT_OF_STEP);
        System.out.println("Rank " + ranks.rank() + " passed");
    }

    /** The JVM finds both a null pointer and the end of the stack through SIGSEGV, whose handler must still be its own. */
    @SuppressWarnings("InfiniteRecursion")
    private static int faults() {
        try {
            return faults();
        } catch (StackOverflowError _) {
            return 1;
        }
    }
}
