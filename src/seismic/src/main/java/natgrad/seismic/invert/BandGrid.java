package natgrad.seismic.invert;

import java.util.Arrays;
import java.util.List;
import natgrad.core.Axis;
import natgrad.core.linear.LinearOperator;
import natgrad.kernels.Scheme;
import natgrad.seismic.Domain;

/**
 * The grid that a band's waves run on. The parameters stay on the study's grid, with their bounds.
 *
 * @param map averages a model onto this grid
 */
record BandGrid(Domain domain, LinearOperator map, boolean coarse) {
    /** In the shortest wavelength of a band. */
    private static final double POINTS = 5.5;

    /** A grid that is not at least this much coarser saves too little to be worth its errors. */
    private static final double LEAST_FACTOR = 1.5;

    /** With fewer cells along an axis, the absorbing layers are most of the cost anyway. */
    private static final int FEWEST_CELLS = Scheme.COLUMN;

    static BandGrid whole(Domain domain) {
        return new BandGrid(domain, LinearOperator.identity(domain.nodes()), false);
    }

    /** A model on this grid. On the study's own, it is the same array. */
    double[] model(double[] velocity) {
        return coarse ? map.apply(velocity) : velocity;
    }

    static BandGrid forBand(InversionInput input, Band band) {
        Domain fine = input.domain();
        double spacing =
                input.range().slowest() / (POINTS * band.survey().wavelet().highestFrequency());
        if (spacing < LEAST_FACTOR * fine.coarsestSpacing()
                || fine.axes().stream().anyMatch(axis -> axis.last() - axis.origin() < FEWEST_CELLS * spacing)) {
            return whole(fine);
        }
        // A change in density that is gradual on the fine grid could be too abrupt on a coarse one.
        var densities = Arrays.stream(fine.density()).summaryStatistics();
        if (densities.getMax() > Domain.STRONGEST_CONTRAST * densities.getMin()) {
            return whole(fine);
        }
        List<Axis> axes = fine.axes().stream()
                .map(axis -> GridMaps.coarsened(axis, spacing))
                .toList();
        LinearOperator map =
                GridMaps.average(fine.axes(), axes, axis -> axes.get(axis).spacing());
        double[] density = fine.density().length == 0 ? fine.density() : map.apply(fine.density());
        return new BandGrid(new Domain(axes, fine.freeSurface(), density), map, true);
    }
}
