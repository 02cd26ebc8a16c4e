package natgrad.seismic.data;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Floats;
import natgrad.seismic.Gathers;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.Ranks;

/** The noise in recorded data, measured before the fastest wave could arrive. */
public final class Noise {
    private static final int FEWEST_SAMPLES = 4;
    private static final int MOST_SHOTS = 16;

    private Noise() {}

    /** A trace's variance before a time, or NaN if too few samples come before it. */
    public static double inTrace(float[] trace, Axis time, double arrival) {
        int quiet = quietSamples(time, arrival);
        return quiet >= FEWEST_SAMPLES ? Floats.energy(trace, 0, quiet) / quiet : Double.NaN;
    }

    private static int quietSamples(Axis time, double arrival) {
        return (int) Math.min(time.size(), time.index(arrival));
    }

    /** The variance in a survey: the median over traces, so that a bad one does not count. */
    public static double beforeArrivals(Survey survey, Gathers observed, double fastest, Ranks ranks) {
        Axis time = survey.time();
        List<double[]> traces = ranks.pool(Arrays.stream(survey.spreadOut(MOST_SHOTS)), index -> {
            Shot shot = survey.shots().get(index);
            float[] gather = observed.gather(index);
            int count = shot.receivers().size();
            double[] lengths = Vectors.of(count, trace -> quietSamples(time, shot.offset(trace) / fastest));
            return List.of(
                    Vectors.of(
                            count,
                            trace -> lengths[trace] < FEWEST_SAMPLES
                                    ? 0
                                    : Floats.energy(
                                                    gather,
                                                    trace * time.size(),
                                                    trace * time.size() + (int) lengths[trace])
                                            / lengths[trace]),
                    Vectors.of(count, trace -> lengths[trace] < FEWEST_SAMPLES ? 0 : lengths[trace]));
        });
        return Vectors.median(everyOther(traces, 0), everyOther(traces, 1));
    }

    private static double[] everyOther(List<double[]> rows, int first) {
        return IntStream.range(0, rows.size() / 2)
                .boxed()
                .flatMapToDouble(i -> Arrays.stream(rows.get(2 * i + first)))
                .toArray();
    }
}
