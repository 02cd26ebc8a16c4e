package natgrad.seismic.data;

import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;

/**
 * Finds the relief of the ground under a land survey. There, sources and receivers follow one surface, so each source is
 * about level with the receiver beside it. In wells, or with receivers on the sea bed, it is not.
 */
public final class Relief {
    private static final int SAMPLED_SHOTS = 64;

    /** Buried shots lie below their receivers, by up to this share of the relief on average. */
    private static final double LEVEL = 1.0 / 3;

    private Relief() {}

    /** The height between the highest source and the lowest, or 0 if the survey follows no surface. */
    public static double of(Survey survey) {
        var depths = survey.shots().stream()
                .mapToDouble(shot -> depth(shot.sources().position(0)))
                .summaryStatistics();
        double relief = depths.getMax() - depths.getMin();
        DoubleSummaryStatistics steps = Arrays.stream(survey.spreadOut(SAMPLED_SHOTS))
                .mapToDouble(shot -> stepToNearestReceiver(survey.shots().get(shot)))
                .summaryStatistics();
        return steps.getAverage() <= LEVEL * relief && relief < extent(survey) ? relief : 0;
    }

    private static double stepToNearestReceiver(Shot shot) {
        double[] source = shot.sources().position(0);
        double[] nearest = shot.receivers().positions().stream()
                .min(Comparator.comparingDouble(receiver -> apart(source, receiver)))
                .orElseThrow();
        return Math.abs(depth(nearest) - depth(source));
    }

    /** How far the sources spread on the map. Ground rises by less than that, and a well by more. */
    private static double extent(Survey survey) {
        double[] first = survey.shots().getFirst().sources().position(0);
        return survey.shots().stream()
                .mapToDouble(shot -> apart(first, shot.sources().position(0)))
                .max()
                .orElseThrow();
    }

    private static double apart(double[] a, double[] b) {
        return Vectors.norm(Arrays.copyOf(Vectors.subtract(a, b), a.length - 1));
    }

    private static double depth(double[] position) {
        return position[position.length - 1];
    }
}
