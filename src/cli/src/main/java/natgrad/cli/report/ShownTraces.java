package natgrad.cli.report;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import natgrad.cli.picture.Sections;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;

/**
 * The part of a gather that a picture has room for. Receivers on a map make events only along a line, so in 3-D that is
 * the line which passes nearest to the source or, if they form no lines, all of them by offset.
 *
 * @param traces an index in the gather for each column of the picture
 */
record ShownTraces(int[] traces, Sections.Side across, Sections.Side down, int samples) {
    private static final int MOST_TRACES = 400;
    private static final int MOST_SAMPLES = 1000;
    private static final int SHORTEST_LINE = 6;

    /** A line ends where it turns by more than the angle of this cosine. */
    private static final double STRAIGHT = 0.9;

    static ShownTraces of(Shot shot, Axis time) {
        int count = shot.receivers().size();
        int[] line = shot.sources().position(0).length == 2
                ? IntStream.range(0, count).toArray()
                : nearestLine(shot);
        boolean inOrder = line.length >= Math.min(count, SHORTEST_LINE);
        int[] chosen = inOrder
                ? line
                : IntStream.range(0, count)
                        .boxed()
                        .sorted(Comparator.comparingDouble(shot::offset))
                        .mapToInt(Integer::intValue)
                        .toArray();
        int step = Math.ceilDiv(chosen.length, MOST_TRACES);
        int[] traces = IntStream.range(0, Math.ceilDiv(chosen.length, step))
                .map(i -> chosen[i * step])
                .toArray();
        int stride = Math.ceilDiv(time.size(), MOST_SAMPLES);
        return new ShownTraces(
                traces,
                new Sections.Side(
                        !inOrder
                                ? "Trace, in order of offset"
                                : line.length < count ? "Trace, on the nearest line" : "Trace",
                        new Axis(traces.length, step, inOrder ? line[0] + 1 : 1)),
                new Sections.Side(
                        "Time (s)",
                        new Axis(Math.ceilDiv(time.size(), stride), stride * time.spacing(), time.origin())),
                time.size());
    }

    /** The straight run of receivers, in their own order, that holds the nearest one. */
    private static int[] nearestLine(Shot shot) {
        Spread spread = shot.receivers();
        int nearest = IntStream.range(0, spread.size())
                .reduce((a, b) -> shot.offset(b) < shot.offset(a) ? b : a)
                .orElseThrow();
        // An end of a line is not between its neighbours, but the next one in is.
        int inner = IntStream.of(nearest, nearest + 1, nearest - 1)
                .filter(receiver -> isBetween(spread, receiver))
                .findFirst()
                .orElse(nearest);
        int first = inner;
        int last = inner;
        while (isBetween(spread, first)) {
            first--;
        }
        while (isBetween(spread, last)) {
            last++;
        }
        return IntStream.rangeClosed(first, last).toArray();
    }

    /** Whether a receiver's line runs straight on through it. */
    private static boolean isBetween(Spread spread, int receiver) {
        if (receiver < 1 || receiver > spread.size() - 2) {
            return false;
        }
        double[] before = stepTo(spread, receiver);
        double[] after = stepTo(spread, receiver + 1);
        return Vectors.dot(before, after) > STRAIGHT * Vectors.norm(before) * Vectors.norm(after);
    }

    /** On the map. */
    private static double[] stepTo(Spread spread, int receiver) {
        return Arrays.copyOf(Vectors.subtract(spread.position(receiver), spread.position(receiver - 1)), 2);
    }

    /** Where a column's trace starts in the gather. */
    int start(int column) {
        return traces[column] * samples;
    }

    /** The samples that one column shows. */
    double[] column(float[] gather, int column) {
        int stride = Math.ceilDiv(samples, MOST_SAMPLES);
        return Vectors.of(down.axis().size(), i -> gather[start(column) + i * stride]);
    }

    double[] values(IntFunction<double[]> columns) {
        return IntStream.range(0, traces.length)
                .mapToObj(columns)
                .flatMapToDouble(Arrays::stream)
                .toArray();
    }
}
