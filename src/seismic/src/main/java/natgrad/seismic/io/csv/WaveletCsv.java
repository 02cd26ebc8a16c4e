package natgrad.seismic.io.csv;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import org.jspecify.annotations.Nullable;

/**
 * A wavelet from a table with the column amplitude, and perhaps time.
 *
 * @param time the evenly spaced times of the samples in seconds, if the table has them
 * @param lowCut in hertz, of a filter that the wavelet has already passed through, or 0
 * @param highCut likewise, or infinite
 */
public record WaveletCsv(double[] amplitudes, @Nullable Axis time, double lowCut, double highCut) {
    static final Column TIME = new Column(
            List.of("time", "t"),
            Map.of("s", 1.0, "sec", 1.0, "seconds", 1.0, "ms", 1e-3, "us", 1e-6, "µs", 1e-6),
            false);
    private static final Column AMPLITUDE =
            new Column(List.of("amplitude", "amp", "value", "wavelet", "pressure", "w"), Map.of(), true);

    private static final Column LOW_CUT = new Column(List.of("lowcut"), Map.of("hz", 1.0), false);
    private static final Column HIGH_CUT = new Column(List.of("highcut"), Map.of("hz", 1.0), false);

    /** How far, in samples, a time may stray from the even grid: tables round their times. */
    private static final double ROUNDING = 0.1;

    public static WaveletCsv read(Path path) {
        var table = new NumberTable(
                path,
                List.of(TIME, AMPLITUDE, LOW_CUT, HIGH_CUT),
                List.of(List.of(TIME, AMPLITUDE), List.of(AMPLITUDE)));
        double[] amplitudes = table.values(AMPLITUDE).orElseThrow();
        Optional<double[]> times = table.values(TIME);
        if (amplitudes.length < 2) {
            throw table.refusal(0, "a wavelet needs at least two samples, one in each row.");
        }
        if (times.isEmpty() && table.width() > 1) {
            throw table.refusal(
                    0, "there are several columns but none is called time. Name it, or keep only the amplitudes.");
        }
        return new WaveletCsv(
                amplitudes,
                times.map(values -> evenAxis(table, values)).orElse(null),
                table.values(LOW_CUT).map(cuts -> cuts[0]).orElse(0.0),
                table.values(HIGH_CUT).map(cuts -> cuts[0]).orElse(Double.POSITIVE_INFINITY));
    }

    private static Axis evenAxis(NumberTable table, double[] times) {
        double interval = (times[times.length - 1] - times[0]) / (times.length - 1);
        for (int row = 1; row < times.length; row++) {
            if (!(interval > 0 && Math.abs(times[row] - times[0] - row * interval) <= ROUNDING * interval)) {
                int worst = IntStream.range(1, times.length)
                        .boxed()
                        .max(Comparator.comparingDouble(i -> Math.abs(times[i] - times[i - 1] - interval)))
                        .orElseThrow();
                throw table.refusal(
                        worst,
                        "the time goes from " + times[worst - 1] + " s to " + times[worst]
                                + " s. Times must rise in even steps.");
            }
        }
        return new Axis(times.length, interval, times[0]);
    }
}
