package natgrad.cli.job;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import natgrad.core.problem.Bounds;
import natgrad.seismic.Domain;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;
import natgrad.seismic.invert.Strategy;
import natgrad.seismic.io.LengthUnit;
import natgrad.seismic.synthetic.AddedNoise;
import natgrad.seismic.wave.Numerics;

/** Reads a job file. Every fault that does not hide another is reported at once. */
public final class JobFile {
    private static final Map<String, Double> LENGTHS = Map.of("m", 1.0, "km", 1000.0, "ft", LengthUnit.FEET.metres());

    private JobFile() {}

    /** Each override is {@code section.key=value}. */
    public static Job read(Path file, List<String> overrides) {
        Settings settings = new Settings(file, overrides);
        double metres =
                settings.optional("grid.unit", unit -> unit.choice(LENGTHS)).orElse(1.0);
        Optional<Earth> earth = Earth.read(settings, metres);
        Optional<Survey> survey = SurveySection.read(settings, metres);
        Optional<AddedNoise> noise = SurveySection.noise(settings, metres, survey);
        Optional<Path> data = settings.optional("survey.data", Setting::path);
        Numerics numerics = numerics(settings);
        Strategy strategy = InversionSection.strategy(settings, survey.map(Survey::wavelet));
        Optional<Bounds> bounds = InversionSection.bounds(settings, metres, earth);
        earth.ifPresent(model -> survey.ifPresent(shots -> requireInside(settings, model.domain(), shots)));
        settings.refuseIfFaulty();
        Earth model = earth.orElseThrow();
        String name = String.valueOf(file.getFileName()).replaceFirst("\\.toml$", "");
        return new Job(
                name,
                model.layout(),
                model.domain(),
                survey.orElseThrow(),
                model.velocity(),
                model.truth(),
                data.orElse(null),
                noise.orElse(null),
                numerics,
                bounds.orElseThrow(),
                strategy);
    }

    private static void requireInside(Settings settings, Domain domain, Survey survey) {
        Map<String, Function<Shot, Spread>> roles =
                new TreeMap<>(Map.of("source", Shot::sources, "receiver", Shot::receivers));
        roles.forEach((role, spread) ->
                settings.attempt(() -> settings.table("survey." + role + "s").blame(() -> {
                    survey.shots().stream()
                            .map(spread)
                            .distinct()
                            .forEach(points -> domain.requireInside(points, role));
                    return role;
                })));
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
                settings.optional("solver.memory", gigabytes -> (long) Math.ceil(1e9 * gigabytes.positive()))
                        .orElse(0L),
                false);
    }
}
