package natgrad.cli.job;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import natgrad.core.Axis;
import natgrad.seismic.Domain;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.data.Recording;
import org.jspecify.annotations.Nullable;

/**
 * A job's shots and sampling.
 *
 * @param recording the SEG-Y, SU or SEG-2 files that hold their traces, if there are any
 * @param unlisted the traces that are left out because the table of stations lacks them
 */
record Acquisition(List<Shot> shots, Axis time, @Nullable Recording recording, long unlisted) {

    static Optional<Acquisition> read(
            Settings settings, double metres, Optional<Earth> earth, Optional<DataFiles> data) {
        if (settings.has("survey.data") && data.isEmpty()) {
            return Optional.empty();
        }
        if (data.isPresent() && data.get().holdTraces()) {
            return RecordedAcquisition.read(settings, metres, earth, data.get());
        }
        RecordedAcquisition.KEYS.forEach(
                key -> settings.forbid(key, "this applies only where survey.data is SEG-Y, SU or SEG-2."));
        settings.forbid("survey.stations", "this applies only where survey.data is SEG-Y, SU or SEG-2.");
        Optional<List<Shot>> shots = StatedGeometry.read(settings, metres, earth);
        Optional<Double> duration = settings.required("survey.duration", Setting::positive);
        return settings.required("survey.interval", Setting::positive)
                .flatMap(interval -> duration.flatMap(end -> settings.attempt(() -> time(settings, end, interval))))
                .flatMap(time -> shots.map(list -> new Acquisition(list, time, null, 0)));
    }

    private static Axis time(Settings settings, double duration, double interval) {
        double samples = Math.floor(duration / interval + 1e-6) + 1;
        if (samples < 2 || samples > Recording.MOST_SAMPLES) {
            throw settings.get("survey.interval")
                    .fault(String.format(
                            Locale.ROOT,
                            "%s s over a duration of %s s gives %,.0f samples, and a trace has 2 to %,d. Both are in seconds.",
                            interval,
                            duration,
                            samples,
                            Recording.MOST_SAMPLES));
        }
        return new Axis((int) samples, interval);
    }

    void requireInside(Settings settings, Domain domain) {
        Map<String, Function<Shot, Spread>> roles =
                new TreeMap<>(Map.of("source", Shot::sources, "receiver", Shot::receivers));
        roles.forEach((role, spread) -> settings.attempt(() -> {
            String table = "survey." + role + "s";
            return (settings.has(table) ? settings.table(table) : settings.get("survey.data")).blame(() -> {
                shots.stream().map(spread).distinct().forEach(points -> domain.requireInside(points, role));
                return role;
            });
        }));
    }
}
