package natgrad.seismic.engine;

import java.util.List;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;
import natgrad.kernels.ActiveRegion;
import natgrad.kernels.GridShot;
import natgrad.kernels.InterpolationWeights;
import natgrad.kernels.Scheme;
import natgrad.kernels.SparseRows;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;
import org.jspecify.annotations.Nullable;

/** A survey on a domain, reduced to the scheme that backends run. Building it checks that the two go together. */
final class Discretisation {

    private static final double STABILITY_MARGIN = 0.99;
    private static final int MOST_SPANS = 1 << 28;

    final Domain domain;
    final Survey survey;
    final VelocityRange range;
    final List<AbsorbingLayer> layers;
    final SpatialScheme space;
    final TimeScheme time;
    final Placement placement;
    final Scheme scheme;
    final boolean everyCell;
    final PaddedGrid.Weights mobility;
    final PaddedGrid.Weights inverseMobility;

    /** The wavelet at each step, scaled to peak at 1. */
    final float[] signal;

    /** From a backend's amplitudes to true ones. */
    final double gain;

    Discretisation(Domain domain, Survey survey, VelocityRange range, Numerics numerics, Workload workload) {
        this(null, domain, survey, range, numerics, workload, AbsorbingLayer.TOLERANCE);
    }

    /** One band of the survey, in the same velocities. On the same domain it keeps these layers, if they are thick enough, and with them the arrays that density needs. */
    Discretisation with(Domain other, Survey survey, Numerics numerics, Workload workload) {
        return new Discretisation(
                other.equals(domain) ? this : null,
                other,
                survey,
                range,
                numerics,
                workload,
                AbsorbingLayer.BAND_TOLERANCE);
    }

    private Discretisation(
            @Nullable Discretisation earlier,
            Domain domain,
            Survey survey,
            VelocityRange range,
            Numerics numerics,
            Workload workload,
            double tolerance) {
        List<AbsorbingLayer> wanted = AbsorbingLayer.of(domain, survey, range, workload.velocity(), tolerance);
        if (earlier != null
                && IntStream.range(0, wanted.size())
                        .allMatch(axis -> wanted.get(axis).cells()
                                <= earlier.layers.get(axis).cells())) {
            this.layers = earlier.layers;
            this.placement = earlier.placement;
        } else {
            this.layers = wanted;
            this.placement = new Placement(new SpatialScheme(
                    domain, wanted.stream().map(AbsorbingLayer::cells).toList(), numerics.order()));
        }
        this.space = placement.space;
        this.domain = domain;
        this.survey = survey;
        this.range = range;
        this.everyCell = numerics.everyCell();

        double step = timeStep(numerics.timeStep(), space.stabilityLimit(range.fastest()), survey.wavelet(), range);
        this.time = new TimeScheme(
                survey.wavelet(),
                survey.time(),
                step,
                stride(numerics.stride(), survey.wavelet(), step),
                workload.isStoring());

        this.scheme =
                new Scheme(space.axes(layers, step), domain.freeSurface(), time.steps, time.stride, time.resampler());
        if ((double) scheme.windows() * ActiveRegion.groups(scheme) * scheme.columns() > MOST_SPANS) {
            throw new InputException(
                    "%,d time steps on %,d cells are too many at a stride of %d. Shorten the record.",
                    scheme.steps(), scheme.cells(), scheme.stride());
        }
        this.mobility = space.mobility(scheme.axes());
        this.inverseMobility = mobility.inverse();
        double[] warped = time.signal();
        double peak = Vectors.maxAbs(warped);
        this.signal = Floats.narrow(warped, 1 / peak);
        double cellVolume = domain.axes().stream().mapToDouble(Axis::spacing).reduce(1, (a, b) -> a * b);
        this.gain = peak * space.grid.unit * space.grid.unit / cellVolume;
    }

    private static double timeStep(double forced, double stable, Wavelet wavelet, VelocityRange range) {
        double accurate = TimeScheme.accuracyLimit(wavelet);
        if (forced >= Math.min(stable, accurate)) {
            throw new InputException(
                    "A time step of %.4g ms is %s: the limit is %.4g ms. Leave it out to have it chosen.",
                    1e3 * forced,
                    stable <= accurate
                            ? "unstable at " + Math.round(range.fastest()) + " m/s"
                            : "too long for the wavelet",
                    1e3 * Math.min(stable, accurate));
        }
        return forced > 0 ? forced : STABILITY_MARGIN * Math.min(stable, accurate);
    }

    private static int stride(int forced, Wavelet wavelet, double step) {
        int longest = TimeScheme.longestStride(wavelet, step);
        if (forced > longest) {
            throw new InputException(
                    "A stride of %d steps would alias the wavelet's band: the limit is %d.", forced, longest);
        }
        return forced > 0 ? forced : longest;
    }

    /** (vΔt / unit)². */
    double squaredCourant(double velocity) {
        double courant = velocity * time.step / space.grid.unit;
        return courant * courant;
    }

    /** The scheme's c. */
    float[] medium(double[] velocity) {
        return space.grid.extend(node -> squaredCourant(velocity[node]), mobility);
    }

    /** Nothing where every cell is advanced. */
    @Nullable
    ActiveRegionFinder regions(double[] velocity) {
        return everyCell ? null : new ActiveRegionFinder(scheme, space.grid, velocity, time);
    }

    GridShot place(Shot shot, @Nullable ActiveRegionFinder regions) {
        InterpolationWeights sources = placement.of(shot.sources(), "source");
        InterpolationWeights receivers = placement.of(shot.receivers(), "receiver");
        double[] amplitudes = Vectors.of(
                shot.amplitudes().length,
                source ->
                        shot.amplitudes()[source] / space.density(shot.sources().position(source)));
        SparseRows spread = sources.fromPoints();
        float[] strengths = Floats.of(sources.count(), probe -> {
            double sum = 0;
            for (int entry = spread.start()[probe]; entry < spread.start()[probe + 1]; entry++) {
                sum += spread.value()[entry] * amplitudes[spread.index()[entry]];
            }
            return sum;
        });
        ActiveRegion reach = regions == null ? ActiveRegion.everywhere(scheme) : regions.between(sources, receivers);
        return new GridShot(
                sources,
                strengths,
                signal,
                receivers,
                reach,
                shot.gates().isEmpty() ? null : gather -> shot.gated(gather, survey.time()));
    }
}
