package natgrad.cli.job;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Floats;
import natgrad.seismic.Wavelet;
import natgrad.seismic.data.BandPass;
import natgrad.seismic.data.Delay;
import natgrad.seismic.io.csv.WaveletCsv;

/** Reads a job's {@code survey.wavelet}. */
final class WaveletSection {
    /** The default delay of a Ricker wavelet, in periods. */
    private static final double DELAY = 1.5;

    /** A Ricker wavelet whose peak lies at this share of the high cut covers the band below it. */
    private static final double PULSE = 0.6;

    /** Below this share of its peak, a wavelet's start may be cut off. */
    private static final double NEGLIGIBLE = 1e-3;

    private static final int MOST_SAMPLES = 20_000;

    private WaveletSection() {}

    static boolean isGiven(Settings settings) {
        return settings.has("survey.wavelet.ricker") || settings.has("survey.wavelet.file");
    }

    static boolean isEstimated(Settings settings) {
        return settings.optional("survey.wavelet.estimate", Setting::flag)
                .orElse(!isGiven(settings) && settings.has("survey.data"));
    }

    /** The job's wavelet or, where there are data to estimate it from, a pulse that covers the band. */
    static Optional<Wavelet> read(Settings settings, Optional<BandPass> band) {
        if (!settings.has("survey.wavelet.file")) {
            settings.forbid("survey.wavelet.interval", "this applies only to a wavelet from a file.");
        }
        if (!isGiven(settings) && isEstimated(settings) && settings.has("survey.data")) {
            settings.forbid(
                    "survey.wavelet.delay",
                    "an estimated wavelet has its own delay. To move the data, set data.shift.");
            return band.map(pass -> Wavelet.ricker(PULSE * pass.high(), DELAY / (PULSE * pass.high())));
        }
        Optional<Double> delay = settings.optional("survey.wavelet.delay", Setting::number);
        if (settings.has("survey.wavelet.file")) {
            settings.forbid("survey.wavelet.ricker", "give either ricker or a file.");
            return settings.required("survey.wavelet.file", file -> fromFile(settings, file, delay.orElse(0.0)));
        }
        return settings.required("survey.wavelet.ricker", ricker -> {
            double frequency = ricker.positive();
            return ricker.blame(() -> Wavelet.ricker(frequency, delay.orElse(DELAY / frequency)));
        });
    }

    /** The filter that the job's wavelet has already passed through, by its file. An estimate starts afresh. */
    static BandPass filtered(Settings settings) {
        return settings.optional(
                        "survey.wavelet.file",
                        file -> file.blame(() -> {
                            WaveletCsv table = WaveletCsv.read(file.path());
                            return new BandPass(table.lowCut(), table.highCut());
                        }))
                .filter(_ -> !isEstimated(settings))
                .orElse(BandPass.NONE);
    }

    private static Wavelet fromFile(Settings settings, Setting file, double delay) {
        Path path = settings.input(file);
        WaveletCsv table = file.blame(() -> WaveletCsv.read(path));
        double[] amplitudes = table.amplitudes();
        Axis time = table.time();
        if (time == null) {
            time = new Axis(
                    amplitudes.length,
                    settings.find("survey.wavelet.interval")
                            .orElseThrow(() -> file.fault("the table has no times. Give survey.wavelet.interval."))
                            .positive());
        } else {
            settings.forbid("survey.wavelet.interval", "the table has its own times.");
        }
        double interval = time.spacing();
        double first = (time.origin() + delay) / interval;
        if (Math.max(0, first) + amplitudes.length > MOST_SAMPLES) {
            throw file.fault(String.format(
                    Locale.ROOT,
                    "a wavelet may have %,d samples from time zero. Are its times in seconds?",
                    MOST_SAMPLES));
        }
        double least = NEGLIGIBLE * Vectors.maxAbs(amplitudes);
        int onset = IntStream.range(0, amplitudes.length)
                .filter(i -> Math.abs(amplitudes[i]) >= least)
                .findFirst()
                .orElse(0);
        if (first + onset < -0.5) {
            throw file.fault(String.format(
                    Locale.ROOT,
                    "the wavelet starts %.4g s before the shot. Add at least that to survey.wavelet.delay, and the same to data.shift for recorded data.",
                    -(first + onset) * interval));
        }
        int size = (int) Math.ceil(first + amplitudes.length);
        return file.blame(() ->
                new Wavelet(Floats.widen(Delay.of(Floats.narrow(amplitudes, 1), first, size), 1), interval));
    }
}
