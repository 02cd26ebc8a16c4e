package natgrad.seismic.calibrate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.kernels.WorkerPool;
import natgrad.seismic.Floats;
import natgrad.seismic.Gathers;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.data.Noise;
import natgrad.seismic.engine.Plan;
import natgrad.seismic.engine.WaveSolver;

/**
 * Makes a {@link Calibration}, for one solve. A few pilot shots are modelled first, and decide on the wavelet. Then every
 * shot is compared with its data, trace by trace, which gives the gains and the fit. Held-out shots decide nothing but
 * their own gain and wavelet.
 */
public final class Calibrator {
    /** What may be fitted. */
    public enum Freedom {
        NOTHING,
        /** The scale and the gains, and wavelets only if the survey's own is clearly wrong. */
        AS_NEEDED,
        /** The same, but the survey's wavelet is only a pulse that covers the band. */
        WAVELET
    }

    private static final int MOST_PILOTS = 8;
    private static final int SHOWN_SHOTS = 2;

    /** A trace's figures in the first, the best and the latest calibration, and in the one being made. */
    private static final long TRACE_BYTES = 300;

    /** A wavelet, or one for each shot, is fitted only if it divides the residual's energy by this. */
    private static final double WORTHWHILE = 2;

    private final Survey survey;
    private final Gathers observed;
    private final Ranks ranks;
    private final Freedom freedom;
    private final int[] heldOut;
    private final int[] pilots;
    private final double fastest;

    /**
     * Reads no data.
     *
     * @param observed not yet gated, and asked only for this rank's shots
     * @param heldOut the indexes of the held-out shots, rising
     * @param fastest the highest velocity, before whose arrival a trace holds only noise
     */
    public Calibrator(Survey survey, Gathers observed, Ranks ranks, Freedom freedom, int[] heldOut, double fastest) {
        this.survey = survey;
        this.observed = observed;
        this.ranks = ranks;
        this.freedom = freedom;
        this.heldOut = heldOut;
        this.fastest = fastest;
        this.pilots = Survey.spreadOut(all().filter(this::isFitted).toArray(), MOST_PILOTS);
    }

    /** The memory that the pilots' gathers take, and what the calibrations of a run keep of every trace. */
    public long bytes() {
        return survey.bytes(Arrays.stream(pilots).filter(ranks::owns).toArray())
                + TRACE_BYTES
                        * survey.shots().stream()
                                .mapToLong(shot -> shot.receivers().size())
                                .sum();
    }

    /** What each plan beyond the first adds to a calibration's one solve. */
    public double pilotSolves() {
        return (double) pilots.length / survey.shots().size();
    }

    /**
     * Calibrates in one model. Every rank must call it.
     *
     * @param plans for the survey, with a density each. The one that explains the pilot shots best is used.
     */
    public Calibration in(double[] velocity, List<Plan> plans) {
        Pilots best = new Pilots(plans.getFirst(), velocity);
        for (Plan plan : plans.subList(1, plans.size())) {
            Pilots other = new Pilots(plan, velocity);
            best = other.meanLogResidual() < best.meanLogResidual() ? other : best;
        }
        return new Pass(best).run(velocity);
    }

    private IntStream all() {
        return IntStream.range(0, survey.shots().size());
    }

    private boolean isFitted(int shot) {
        return Arrays.binarySearch(heldOut, shot) < 0;
    }

    /** Models this rank's part of some shots without their gates, and shows each gather to the visitor. */
    private void model(Plan plan, double[] velocity, IntStream shots, BiConsumer<Integer, float[]> visitor) {
        int[] own = shots.filter(ranks::owns).toArray();
        List<Shot> ungated = Arrays.stream(own)
                .mapToObj(survey.shots()::get)
                .map(shot -> new Shot(shot.sources(), shot.amplitudes(), shot.receivers()))
                .toList();
        if (own.length > 0) {
            try (WaveSolver solver = new WaveSolver(plan)) {
                solver.in(velocity, ungated).visit(false, (index, gather) -> visitor.accept(own[index], gather));
            }
        }
    }

    private List<TracePair> sample(int shot, float[] modelled, float[] data) {
        return TracePair.sample(survey.shots().get(shot), survey.time(), modelled, data);
    }

    /** The pilot shots in one model, and the wavelets that they call for. */
    private final class Pilots {
        final Plan plan;
        final Map<Integer, float[]> modelled = new ConcurrentHashMap<>();
        final List<TracePair> pairs = new ArrayList<>();

        /** For each pair. */
        final List<MatchingFilter> filters = new ArrayList<>();

        Calibration.Wavelets source = Calibration.Wavelets.GIVEN;
        MatchingFilter common = MatchingFilter.IDENTITY;
        double[] residuals = {};

        Pilots(Plan plan, double[] velocity) {
            this.plan = plan;
            model(plan, velocity, Arrays.stream(pilots), modelled::put);
            int[] starts = new int[pilots.length + 1];
            for (int i = 0; i < pilots.length; i++) {
                pairs.addAll(TracePair.fromRows(ranks.pool(
                        IntStream.of(pilots[i]),
                        shot -> TracePair.toRows(
                                sample(shot, modelled.getOrDefault(shot, new float[0]), observed.gather(shot))))));
                starts[i + 1] = pairs.size();
            }
            filters.addAll(Collections.nCopies(pairs.size(), common));
            if (freedom != Freedom.NOTHING) {
                choose(new WaveletFit(survey, pairs), starts);
            }
        }

        private void choose(WaveletFit fit, int[] starts) {
            residuals = fit.residuals(MatchingFilter.IDENTITY);
            if (!fit.isPossible()) {
                if (freedom == Freedom.WAVELET) {
                    throw new InputException(
                            "No wavelet can be estimated: no modelled wave reaches the traces. Check the geometry and the mutes.");
                }
                return;
            }
            MatchingFilter shared = fit.filter();
            double[] withShared = fit.residuals(shared);
            if (freedom == Freedom.WAVELET || WaveletFit.improvement(residuals, withShared) > WORTHWHILE) {
                source = Calibration.Wavelets.ESTIMATED;
                common = shared;
                residuals = withShared;
                Collections.fill(filters, shared);
            }
            List<MatchingFilter> own = WorkerPool.map(
                    pilots.length, i -> fit.part(starts[i], starts[i + 1]).filter());
            double[] withOwn = IntStream.range(0, pilots.length)
                    .mapToObj(i -> fit.part(starts[i], starts[i + 1]).residuals(own.get(i)))
                    .flatMapToDouble(Arrays::stream)
                    .toArray();
            if (WaveletFit.improvement(withShared, withOwn) > WORTHWHILE) {
                source = Calibration.Wavelets.PER_SHOT;
                common = shared;
                residuals = withOwn;
                IntStream.range(0, pilots.length)
                        .forEach(i -> Collections.fill(filters.subList(starts[i], starts[i + 1]), own.get(i)));
            }
        }

        double meanLogResidual() {
            return Arrays.stream(residuals).map(Math::log).average().orElse(0);
        }
    }

    /** The comparison of every shot. */
    private final class Pass {
        private final Pilots found;
        private final Axis time = survey.time();
        private final double period;
        private final int[] judged = heldOut.length > 0 ? heldOut : pilots;
        private final int[] shown = Arrays.stream(survey.spreadOut(SHOWN_SHOTS))
                .map(shot -> shot - ranks.owner(shot))
                .toArray();
        private final Map<Integer, List<double[]>> rows = new ConcurrentHashMap<>();
        private final Map<Integer, MatchingFilter> filters = new ConcurrentHashMap<>();
        private final Map<Integer, float[]> predicted = new ConcurrentHashMap<>();

        Pass(Pilots found) {
            this.found = found;
            this.period = 1 / (found.common.apply(survey.wavelet(), time).meanFrequency() * time.spacing());
        }

        Calibration run(double[] velocity) {
            List<Integer> done = List.copyOf(found.modelled.keySet());
            WorkerPool.forEach(
                    done.size(), i -> compare(done.get(i), found.modelled.getOrDefault(done.get(i), new float[0])));
            found.modelled.clear();
            model(found.plan, velocity, all().filter(shot -> Arrays.binarySearch(pilots, shot) < 0), this::compare);
            List<List<TraceFit>> traces = ranks.pool(rows).stream()
                    .map(numbers -> IntStream.range(0, numbers.length / TraceFit.NUMBERS)
                            .mapToObj(trace -> TraceFit.from(numbers, trace))
                            .toList())
                    .toList();
            Gains gains = freedom == Freedom.NOTHING
                    ? Gains.none(survey.shots(), traces)
                    : Gains.fit(survey.shots(), traces, Calibrator.this::isFitted);
            Map<Integer, float[]> pictured = new TreeMap<>();
            predicted.forEach((shot, gather) -> pictured.put(
                    shot, Floats.of(gather.length, i -> gather[i] * gains.scale() * gains.of(shot, i / time.size()))));
            return new Calibration(
                    found.plan.domain(),
                    found.source,
                    found.common.scaled(gains.scale()).apply(survey.wavelet(), time),
                    gains,
                    corrected(gains, found.common, filters),
                    Spectra.of(found.pairs, found.filters, time),
                    Fit.of(survey.shots(), traces, gains, judged, pictured));
        }

        private void compare(int index, float[] modelled) {
            Shot shot = survey.shots().get(index);
            float[] data = observed.gather(index);
            MatchingFilter filter = found.common;
            if (found.source == Calibration.Wavelets.PER_SHOT) {
                filter = new WaveletFit(survey, sample(index, modelled, data)).filter();
                filters.put(index, filter);
            }
            boolean isJudged = Arrays.binarySearch(judged, index) >= 0;
            int count = shot.receivers().size();
            double[] numbers = new double[TraceFit.NUMBERS * count];
            float[] gather = new float[modelled.length];
            for (int trace = 0; trace < count; trace++) {
                TracePair pair = TracePair.of(shot, time, modelled, data, trace);
                float[] p = pair.predicted(filter);
                double noise = Noise.inTrace(pair.observed(), time, shot.offset(trace) / fastest)
                        * Floats.energy(pair.gate(), 0, p.length);
                TraceFit fit = TraceFit.of(p, pair.gatedObserved(), noise, isJudged ? period : 0);
                System.arraycopy(fit.numbers(), 0, numbers, TraceFit.NUMBERS * trace, TraceFit.NUMBERS);
                System.arraycopy(p, 0, gather, trace * p.length, p.length);
            }
            rows.put(index, List.of(numbers));
            if (Arrays.binarySearch(shown, index) >= 0) {
                predicted.put(index, gather);
            }
        }
    }

    private Gathers corrected(Gains gains, MatchingFilter common, Map<Integer, MatchingFilter> filters) {
        if (filters.isEmpty() && !gains.varyByShot() && !gains.varyByReceiver()) {
            return observed;
        }
        int samples = survey.time().size();
        return shot -> {
            MatchingFilter own = filters.get(shot);
            float[] gather = own == null
                    ? observed.gather(shot)
                    : own.reshape(observed.gather(shot), survey.time(), survey.wavelet(), common);
            return Floats.of(gather.length, i -> gather[i] / gains.of(shot, i / samples));
        };
    }
}
