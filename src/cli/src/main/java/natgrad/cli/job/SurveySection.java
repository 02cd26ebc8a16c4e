package natgrad.cli.job;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;
import natgrad.seismic.synthetic.AddedNoise;

/** Reads a job's {@code [survey]}. */
final class SurveySection {
    private static final int MOST_POINTS = 1_000_000;
    private static final long MOST_MOVING_RECEIVERS = 50_000_000;
    private static final int MOST_SAMPLES = 1_000_000;

    /** The default delay of a Ricker wavelet, in periods. */
    private static final double DELAY = 1.5;

    private SurveySection() {}

    static Optional<Survey> read(Settings settings, double metres) {
        boolean moving = settings.has("survey.receivers.offset");
        Optional<List<double[]>> sources = settings.attempt(() -> points(settings, "survey.sources", "x", metres));
        Optional<List<double[]>> receivers = settings.attempt(() -> {
            if (moving && settings.has("survey.receivers.x")) {
                throw settings.fault("survey.receivers takes either x or offset, not both.");
            }
            return points(settings, "survey.receivers", moving ? "offset" : "x", metres);
        });
        Optional<Wavelet> wavelet = settings.required("survey.wavelet.ricker", ricker -> {
            double frequency = ricker.positive();
            double delay =
                    settings.find("survey.wavelet.delay").map(Setting::number).orElse(DELAY / frequency);
            return ricker.blame(() -> Wavelet.ricker(frequency, delay));
        });
        Optional<Double> duration = settings.required("survey.duration", Setting::positive);
        Optional<Axis> time = settings.required("survey.interval", Setting::positive)
                .flatMap(interval -> duration.flatMap(end -> settings.attempt(() -> time(settings, end, interval))));
        if (sources.isEmpty() || receivers.isEmpty() || wavelet.isEmpty() || time.isEmpty()) {
            return Optional.empty();
        }
        return settings.attempt(() -> {
            if (moving && (long) sources.get().size() * receivers.get().size() > MOST_MOVING_RECEIVERS) {
                throw settings.fault(String.format(
                        Locale.ROOT, "a moving spread may have at most %,d traces.", MOST_MOVING_RECEIVERS));
            }
            Spread fixed = new Spread(receivers.get());
            List<Shot> shots = sources.get().stream()
                    .map(source -> new Shot(Spread.point(source), moving ? towed(source, receivers.get()) : fixed))
                    .toList();
            return new Survey(shots, wavelet.get(), time.get());
        });
    }

    private static Spread towed(double[] source, List<double[]> offsets) {
        return new Spread(offsets.stream()
                .map(offset -> new double[] {source[0] + offset[0], offset[1]})
                .toList());
    }

    private static Axis time(Settings settings, double duration, double interval) {
        double samples = Math.floor(duration / interval + 1e-6) + 1;
        if (samples < 2 || samples > MOST_SAMPLES) {
            throw settings.get("survey.interval")
                    .fault(String.format(
                            Locale.ROOT,
                            "%s s over a duration of %s s gives %,.0f samples, and a trace has 2 to %,d. Both are in seconds.",
                            interval,
                            duration,
                            samples,
                            MOST_SAMPLES));
        }
        return new Axis((int) samples, interval);
    }

    private static List<double[]> points(Settings settings, String table, String across, double metres) {
        double[] x = coordinates(settings, table + "." + across);
        double[] z = coordinates(settings, table + ".z");
        if (x.length != z.length && x.length != 1 && z.length != 1) {
            throw settings.fault(table + " has " + x.length + " values of " + across + " and " + z.length + " of z.");
        }
        return IntStream.range(0, Math.max(x.length, z.length))
                .mapToObj(i -> new double[] {metres * x[i % x.length], metres * z[i % z.length]})
                .toList();
    }

    /** A number, a list, or a table of first, step and count. */
    private static double[] coordinates(Settings settings, String key) {
        if (settings.find(key).isPresent() || !settings.has(key)) {
            double[] listed = settings.get(key).numbers();
            if (listed.length == 0) {
                throw settings.get(key).fault("the list is empty.");
            }
            return listed;
        }
        double first = settings.get(key + ".first").number();
        double step = settings.get(key + ".step").number();
        return Vectors.of(settings.get(key + ".count").count(MOST_POINTS), i -> first + i * step);
    }

    static Optional<AddedNoise> noise(Settings settings, double metres, Optional<Survey> survey) {
        if (!settings.has("survey.noise")) {
            return Optional.empty();
        }
        double offset = metres
                * settings.optional("survey.noise.beyond_offset", Setting::number)
                        .orElse(0.0);
        long seed = settings.optional("survey.noise.seed", Setting::whole).orElse(0L);
        return settings.required("survey.noise.level", level -> {
            double share = level.number();
            if (settings.has("survey.data")) {
                throw level.fault("noise is added to simulated data only, and this job has survey.data.");
            }
            return level.blame(() -> {
                AddedNoise noise = new AddedNoise(share, offset, seed);
                survey.ifPresent(noise::requireTraces);
                return noise;
            });
        });
    }
}
