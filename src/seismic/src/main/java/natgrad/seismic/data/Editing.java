package natgrad.seismic.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Floats;
import natgrad.seismic.Gate;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.Ranks;
import org.jspecify.annotations.Nullable;

/**
 * Which traces count, and how much. Those that do not count leave the survey, so that they cost nothing.
 *
 * @param nearest the least offset to keep
 * @param offsetPower each trace is weighted by its offset to this power
 * @param weights a further weight for each trace of the file, or none
 * @param lineSource the correction from 3-D to 2-D, if the data need it
 */
public record Editing(
        double nearest,
        double farthest,
        Mute mute,
        double offsetPower,
        float[] weights,
        @Nullable LineSource lineSource) {
    public static final Editing NONE = new Editing(0, Double.POSITIVE_INFINITY, Mute.NONE, 0, new float[0], null);

    /** Offsets are known to about this many metres, so a window's end takes in those that round past it. */
    private static final double ROUNDING = 0.05;

    /** A shot counts as muted if more than this share of its traces look so. */
    private static final double MUTED_SHARE = 0.25;

    private record Kept(int shot, int[] receivers) {}

    /** What reading a trace's samples shows: whether it is dead, and how many at its start are muted and clipped. */
    private record Damage(boolean dead, int muted, int clipped) {
        static final Damage NONE = new Damage(false, 0, 0);
    }

    /**
     * Edits recorded traces. The ranks read them all once, which checks every sample and finds the traces that are dead,
     * muted or clipped.
     */
    public Observations ofRecorded(Survey survey, Traces traces, Ranks ranks) {
        Axis time = survey.time();
        int period = (int) Math.ceil(1 / (survey.wavelet().meanFrequency() * time.spacing()));
        List<double[]> rows = ranks.pool(IntStream.range(0, survey.shots().size()), shot -> {
            float[] gather = traces.gather(shot);
            boolean[] dead = DeadTraces.in(gather, time.size());
            IntFunction<float[]> trace = i -> Arrays.copyOfRange(gather, i * time.size(), (i + 1) * time.size());
            double[] muted = Vectors.of(
                    dead.length,
                    i -> LostSamples.muted(trace.apply(i), (int) time.index(traces.muteEnd(shot, i)), period));
            // A mute is applied to a whole gather, so a few abrupt onsets are only sharp arrivals.
            boolean isMuted =
                    Arrays.stream(muted).filter(samples -> samples > 0).count() > MUTED_SHARE * dead.length;
            return List.of(
                    Vectors.of(dead.length, i -> dead[i] ? -1 : isMuted ? muted[i] : 0),
                    Vectors.of(dead.length, i -> LostSamples.clipped(trace.apply(i))));
        });
        return apply(survey, traces, (shot, receiver) -> {
            double muted = rows.get(2 * shot)[receiver];
            return new Damage(muted < 0, (int) Math.max(0, muted), (int) rows.get(2 * shot + 1)[receiver]);
        });
    }

    /** Edits simulated traces, without yet asking for any. */
    public Observations ofSimulated(Survey survey, Traces traces) {
        return apply(survey, traces, (_, _) -> Damage.NONE);
    }

    private Observations apply(Survey survey, Traces traces, BiFunction<Integer, Integer, Damage> damages) {
        if (weights.length > 0 && weights.length != traces.count()) {
            throw new InputException("There are %,d weights for %,d traces.", weights.length, traces.count());
        }
        double longest = survey.shots().stream()
                .flatMapToDouble(
                        shot -> IntStream.range(0, shot.receivers().size()).mapToDouble(shot::offset))
                .max()
                .orElseThrow();
        double heaviest = weights.length == 0 ? 1 : Floats.maxAbs(weights);
        List<Kept> kept = new ArrayList<>();
        List<Shot> shots = new ArrayList<>();
        List<Long> dead = new ArrayList<>();
        long muted = 0;
        long clipped = 0;
        for (int index = 0; index < survey.shots().size(); index++) {
            Shot shot = survey.shots().get(index);
            IntStream.Builder receivers = IntStream.builder();
            List<Gate> gates = new ArrayList<>();
            for (int receiver = 0; receiver < shot.receivers().size(); receiver++) {
                long trace = traces.index(index, receiver);
                double offset = shot.offset(receiver);
                // Weights peak at 1, which keeps gated traces within float32's range.
                double weight = Math.pow(offset / longest, offsetPower)
                        * (weights.length == 0 ? 1 : weights[(int) trace] / heaviest);
                Damage damage = damages.apply(index, receiver);
                Gate gate = afterLoss(
                        mute.gate(weight, traces.number(index), offset, traces.recorded(index, receiver)),
                        damage,
                        survey);
                if (damage.dead()) {
                    dead.add(trace);
                } else if (counts(offset, gate, survey.time())) {
                    receivers.add(receiver);
                    gates.add(gate);
                    muted += damage.muted() > 0 ? 1 : 0;
                    clipped += damage.clipped() > 0 ? 1 : 0;
                }
            }
            if (!gates.isEmpty()) {
                kept.add(new Kept(index, receivers.build().toArray()));
                shots.add(narrowed(shot, kept.getLast().receivers(), gates));
            }
        }
        if (shots.isEmpty()) {
            throw new InputException(
                    "No trace is left to fit: %,d hold only zeros or a constant, and the offsets, mutes and weights remove any others. The longest offset is %,.0f m.",
                    dead.size(), longest);
        }
        Axis time = survey.time();
        return new Observations(
                new Survey(shots, survey.wavelet(), time),
                shot -> {
                    Kept rows = kept.get(shot);
                    float[] gather = rows(traces.gather(rows.shot()), rows.receivers(), time.size());
                    return lineSource == null ? gather : lineSource.apply(shots.get(shot), gather, time);
                },
                kept.stream().map(rows -> traces.number(rows.shot())).toList(),
                dead,
                muted,
                clipped);
    }

    /**
     * Opens a gate only after a trace's lost samples. It fades in over half a period.
     */
    private static Gate afterLoss(Gate gate, Damage damage, Survey survey) {
        int lost = Math.max(damage.muted(), damage.clipped());
        if (lost == 0) {
            return gate;
        }
        double period = 1 / survey.wavelet().meanFrequency();
        double taper = Math.max(gate.taper(), period / 2);
        double from = survey.time().position(lost) + taper;
        return new Gate(
                gate.weight(),
                Math.max(gate.from() + taper - gate.taper(), from),
                gate.to() - taper + gate.taper(),
                taper);
    }

    private boolean counts(double offset, Gate gate, Axis time) {
        return offset >= nearest - ROUNDING
                && offset <= farthest + ROUNDING
                && gate.weight() > 0
                && Math.max(gate.from(), time.origin()) < Math.min(gate.to(), time.last());
    }

    private static Shot narrowed(Shot shot, int[] receivers, List<Gate> gates) {
        Spread spread = receivers.length == shot.receivers().size()
                ? shot.receivers()
                : new Spread(Arrays.stream(receivers)
                        .mapToObj(shot.receivers()::position)
                        .toList());
        return new Shot(shot.sources(), shot.amplitudes(), spread, gates);
    }

    private static float[] rows(float[] gather, int[] receivers, int samples) {
        if (receivers.length * samples == gather.length) {
            return gather;
        }
        float[] rows = new float[receivers.length * samples];
        for (int row = 0; row < receivers.length; row++) {
            System.arraycopy(gather, receivers[row] * samples, rows, row * samples, samples);
        }
        return rows;
    }
}
