package natgrad.cli.job;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import natgrad.core.problem.Bounds;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;
import natgrad.seismic.data.BandPass;
import natgrad.seismic.data.Editing;
import natgrad.seismic.engine.Numerics;
import natgrad.seismic.invert.InversionOptions;
import natgrad.seismic.io.LengthUnit;
import natgrad.seismic.synthetic.AddedNoise;

/** Reads a job file. Every fault that does not hide another is reported at once. */
public final class JobFile {
    private static final Map<String, Double> LENGTHS = Map.of("m", 1.0, "km", 1000.0, "ft", LengthUnit.FEET.metres());

    private JobFile() {}

    /** Each override is {@code section.key=value}. */
    public static Job read(Path file, List<String> overrides) {
        Settings settings = new Settings(file, overrides);
        double metres =
                settings.optional("grid.unit", unit -> unit.choice(LENGTHS)).orElse(1.0);
        Numerics numerics = numerics(settings);
        Optional<Earth> earth = Earth.read(settings, metres, numerics.limit());
        Optional<DataFiles> recorded = settings.optional("survey.data", data -> DataFiles.read(settings, data));
        Optional<Acquisition> acquisition = Acquisition.read(settings, metres, earth, recorded);
        Optional<BandPass> band = DataSection.bandPass(settings, earth, acquisition.map(Acquisition::time));
        Optional<Wavelet> wavelet = WaveletSection.read(settings, band);
        Optional<Survey> survey = acquisition.flatMap(shots ->
                wavelet.flatMap(source -> settings.attempt(() -> new Survey(shots.shots(), source, shots.time()))));
        Optional<AddedNoise> noise = DataSection.noise(settings, metres, survey);
        Editing editing = DataSection.editing(settings, metres, Earth.speedUnit(settings), wavelet);

        InversionOptions options = InversionSection.options(settings, wavelet);
        Optional<Bounds> bounds = InversionSection.bounds(settings, metres, earth);
        earth.ifPresent(model -> acquisition.ifPresent(shots -> shots.requireInside(settings, model.domain())));
        earth.ifPresent(model -> survey.ifPresent(shots -> SurveyChecks.run(settings, model, shots)));
        BandPass inWavelet = WaveletSection.filtered(settings);
        settings.refuseIfFaulty();
        Earth model = earth.orElseThrow();
        Data data = new Data(
                recorded.map(files -> files.paths().getFirst()).orElse(null),
                acquisition.orElseThrow().recording(),
                acquisition.orElseThrow().unlisted(),
                noise.orElse(null),
                editing,
                band.orElseThrow().beyond(inWavelet),
                inWavelet,
                WaveletSection.isGiven(settings));

        return new Job(
                String.valueOf(file.getFileName()).replaceFirst("\\.toml$", ""),
                model.layout(),
                model.domain(),
                survey.orElseThrow(),
                bounds.orElseThrow().project(model.velocity()),
                model.truth(),
                data,
                numerics.holding(Earth.bytes(settings, model.domain())),
                bounds.orElseThrow(),
                options,
                recorded.isPresent() && !settings.has("model.density") ? model.gardner() : null,
                settings.provenance());
    }

    private static Numerics numerics(Settings settings) {
        return new Numerics(
                settings.optional(
                                "solver.order",
                                order -> order.blame(() -> Numerics.AUTOMATIC
                                        .withOrder(order.count(99))
                                        .order()))
                        .orElse(Numerics.AUTOMATIC.order()),
                settings.optional("solver.time_step", Setting::positive).orElse(0.0),
                settings.optional("solver.stride", stride -> stride.count(Integer.MAX_VALUE))
                        .orElse(0),
                settings.optional("solver.batch", batch -> batch.count(Integer.MAX_VALUE))
                        .orElse(0),
                settings.optional("solver.memory", Setting::bytes).orElse(0L),
                0,
                settings.optional("solver.compression", Setting::flag).orElse(false),
                false);
    }
}
