package natgrad.cli.job;

import java.nio.file.Path;
import java.util.Optional;
import natgrad.core.Axis;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;
import natgrad.seismic.data.BandPass;
import natgrad.seismic.data.Editing;
import natgrad.seismic.data.LineSource;
import natgrad.seismic.data.Mute;
import natgrad.seismic.engine.Plan;
import natgrad.seismic.engine.VelocityRange;
import natgrad.seismic.io.Npy;
import natgrad.seismic.io.csv.PicksCsv;
import natgrad.seismic.synthetic.AddedNoise;

/** Reads what a job does to its observed traces. */
final class DataSection {
    private static final double DEFAULT_TAPER = 0.1;

    /** The default high cut stays within this share of the Nyquist frequency. */
    private static final double BELOW_NYQUIST = 0.5;

    private DataSection() {}

    /** With a wavelet still to be estimated, only a high cut keeps the data within what the grid can carry. */
    static Optional<BandPass> bandPass(Settings settings, Optional<Earth> earth, Optional<Axis> time) {
        double low = settings.optional("data.low_cut", Setting::positive).orElse(0.0);
        Optional<Double> high = settings.optional("data.high_cut", Setting::positive);
        if (high.isEmpty() && WaveletSection.isEstimated(settings)) {
            high = earth.flatMap(model -> time.map(axis -> Math.min(
                    Plan.highestFrequency(model.domain(), VelocityRange.of(model.velocity())) / BandPass.STOP,
                    BELOW_NYQUIST / (2 * axis.spacing()))));
            if (high.isEmpty()) {
                return Optional.empty();
            }
        }
        double cut = high.orElse(Double.POSITIVE_INFINITY);
        return low == 0
                ? Optional.of(new BandPass(0, cut))
                : settings.required("data.low_cut", setting -> setting.blame(() -> new BandPass(low, cut)));
    }

    /** Velocities here are in the model's unit, which is {@code speed} m/s. */
    static Editing editing(Settings settings, double metres, double speed, Optional<Wavelet> wavelet) {
        double nearest = metres
                * settings.optional("data.min_offset", Setting::notNegative).orElse(0.0);
        double farthest =
                metres * settings.optional("data.max_offset", Setting::positive).orElse(Double.POSITIVE_INFINITY);
        Mute mute = settings.has("data.mute")
                ? new Mute(
                        edge(settings, "data.mute.before", metres, speed).orElse(Mute.NONE.before()),
                        edge(settings, "data.mute.after", metres, speed).orElse(Mute.NONE.after()),
                        settings.optional("data.mute.taper", Setting::notNegative)
                                .orElse(DEFAULT_TAPER))
                : Mute.NONE;
        double delay = WaveletSection.isGiven(settings)
                ? wavelet.map(Wavelet::peakTime).orElse(0.0)
                : 0;
        return new Editing(
                nearest,
                farthest,
                mute,
                settings.optional("data.offset_power", Setting::notNegative).orElse(0.0),
                settings.optional("data.weights", file -> weights(settings, file))
                        .orElse(new float[0]),
                settings.optional("data.to_2d.velocity", setting -> {
                            if (GridSection.axes(settings) == 3) {
                                throw setting.fault("the model is 3-D, and so are its sources. Leave this out.");
                            }
                            if (!settings.has("survey.data")) {
                                throw setting.fault("simulated data are 2-D already. This corrects survey.data.");
                            }
                            return new LineSource(velocity(setting, speed), delay);
                        })
                        .orElse(null));
    }

    private static Optional<Mute.Edge> edge(Settings settings, String table, double metres, double speed) {
        if (settings.has(table + ".file")) {
            settings.forbid(table + ".time", "give either a file of picks, or a time and a velocity.");
            settings.forbid(table + ".velocity", "give either a file of picks, or a time and a velocity.");
            return settings.required(table + ".file", file -> {
                Path path = settings.input(file);
                return new Mute.Picks(file.blame(() -> PicksCsv.read(path, metres)));
            });
        }
        return Optional.of(table)
                .filter(settings::has)
                .map(_ -> new Mute.Moveout(
                        settings.optional(table + ".time", Setting::number).orElse(0.0),
                        settings.optional(table + ".velocity", setting -> velocity(setting, speed))
                                .orElse(Double.POSITIVE_INFINITY)));
    }

    private static double velocity(Setting setting, double speed) {
        double velocity = speed * setting.positive();
        Earth.requirePlausible(setting, velocity, velocity);
        return velocity;
    }

    private static float[] weights(Settings settings, Setting file) {
        Path path = settings.input(file);
        float[] weights = file.blame(() -> Npy.read(path)).values();
        for (int i = 0; i < weights.length; i++) {
            if (!(weights[i] >= 0) || Float.isInfinite(weights[i])) {
                throw file.fault("the weight of trace " + (i + 1) + " is " + weights[i] + ". Weights are 0 or more.");
            }
        }
        if (weights.length == 0) {
            throw file.fault("the array is empty.");
        }
        return weights;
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
