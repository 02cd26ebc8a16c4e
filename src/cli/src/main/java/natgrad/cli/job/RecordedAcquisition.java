package natgrad.cli.job;

import java.nio.file.Path;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import natgrad.core.InputException;
import natgrad.seismic.Shot;
import natgrad.seismic.data.Line;
import natgrad.seismic.data.Projection;
import natgrad.seismic.data.Recording;
import natgrad.seismic.io.Depths;
import natgrad.seismic.io.HeaderField;
import natgrad.seismic.io.Location;
import natgrad.seismic.io.Overrides;
import natgrad.seismic.io.RecordedShot;
import natgrad.seismic.io.ShotFiles;
import natgrad.seismic.io.Shots;
import natgrad.seismic.io.TraceFile;
import natgrad.seismic.io.TraceHeader;
import natgrad.seismic.io.csv.StationsCsv;

/** Reads the shots and sampling of a job whose data are SEG-Y, SU or SEG-2. A single file stays open as long as the job lives. */
final class RecordedAcquisition {
    /** The keys that say how to read such a file. */
    static final List<String> KEYS = Stream.concat(
                    Stream.of(
                            "format",
                            "byte_order",
                            "samples",
                            "interval",
                            "units",
                            "depths",
                            "datum",
                            "shift",
                            "repeats"),
                    Arrays.stream(HeaderField.values()).map(field -> "header." + field.key()))
            .map(key -> "data." + key)
            .toList();

    private final Settings settings;
    private final double metres;
    private final Setting data;
    private Overrides overrides = Overrides.NONE;
    private long unlisted;

    private RecordedAcquisition(Settings settings, double metres) {
        this.settings = settings;
        this.metres = metres;
        this.data = settings.get("survey.data");
    }

    static Optional<Acquisition> read(Settings settings, double metres, Optional<Earth> earth, DataFiles files) {
        return new RecordedAcquisition(settings, metres).read(earth, files);
    }

    private Optional<Acquisition> read(Optional<Earth> earth, DataFiles files) {
        settings.forbid(
                "survey.interval", "the data give the interval. If their headers are wrong, set data.interval.");
        double shift = settings.optional("data.shift", Setting::number).orElse(0.0);
        double duration =
                settings.optional("survey.duration", Setting::positive).orElse(Double.POSITIVE_INFINITY);
        boolean stated = StatedGeometry.isIn(settings);
        if (stated) {
            settings.forbid("survey.stations", "give either this table, or survey.sources and survey.receivers.");
        }
        boolean stacked = settings.optional(
                        "data.repeats", repeats -> repeats.choice(Map.of("keep", false, "stack", true)))
                .orElse(false);
        double datum = metres * settings.optional("data.datum", Setting::number).orElse(0.0);
        Optional<StationsCsv> stations = settings.optional("survey.stations", table -> {
            Path path = settings.input(table);
            return table.blame(() -> StationsCsv.read(path, metres, datum));
        });
        if (settings.has("survey.stations") && stations.isEmpty()) {
            return Optional.empty();
        }
        // Positions that the job states go to the traces in order, so the headers' own must not change that order.
        Optional<TraceFile> file = open(
                files.paths(),
                !stated
                        ? ShotFiles.Order.RECORDS_AND_SOURCES
                        : files.listed() ? ShotFiles.Order.GIVEN : ShotFiles.Order.RECORDS);
        file.ifPresent(open -> settings.addInputs(data, open.paths()));
        boolean onMap = !stated && stations.map(StationsCsv::hasY).orElse(true);
        Optional<List<RecordedShot>> shots = stated
                ? StatedGeometry.read(settings, metres, earth)
                        .flatMap(list -> file.flatMap(open -> attempt(() -> inFileOrder(list, open))))
                : file.flatMap(open -> fromHeaders(open, datum, stations));
        Optional<Acquisition> acquisition = earth.flatMap(model -> shots.flatMap(list -> attempt(() -> {
            Location first = list.getFirst().source();
            Projection projection = onMap ? model.projection(first) : MapSection.NONE.projection(model.domain(), first);
            Stream<RecordedShot> placed = (stacked ? RecordedShot.merged(list) : list)
                    .stream().map(shot -> {
                        projection.add(shot.source(), shot.places(stacked));
                        return shot;
                    });
            Recording recording = new Recording(file.orElseThrow(), placed, shift, duration, stacked);
            return new Acquisition(projection.shots(), recording.time(), recording, unlisted);
        })));
        if (acquisition.isEmpty()) {
            file.ifPresent(TraceFile::close);
        }
        return acquisition;
    }

    private <T> Optional<T> attempt(Supplier<T> part) {
        return settings.attempt(() -> data.blame(part));
    }

    private Optional<TraceFile> open(List<Path> paths, ShotFiles.Order order) {
        int faults = settings.faults();
        override("format", Setting::text, Overrides::withFormat);
        override("byte_order", Setting::text, Overrides::withByteOrder);
        override("samples", samples -> samples.count(Integer.MAX_VALUE), Overrides::withSamples);
        override("interval", Setting::positive, Overrides::withInterval);
        override("units", Setting::text, Overrides::withUnits);
        for (HeaderField field : HeaderField.values()) {
            override("header." + field.key(), Setting::shown, (old, place) -> old.withHeader(field.key(), place));
        }
        // Read with an override missing, the file would show faults that it does not have.
        return settings.faults() > faults ? Optional.empty() : attempt(() -> TraceFile.open(paths, overrides, order));
    }

    private <T> void override(String key, Function<Setting, T> reader, BiFunction<Overrides, T, Overrides> change) {
        overrides = settings.optional("data." + key, setting -> {
                    T value = reader.apply(setting);
                    return setting.blame(() -> change.apply(overrides, value));
                })
                .orElse(overrides);
    }

    private Optional<List<RecordedShot>> fromHeaders(TraceFile file, double datum, Optional<StationsCsv> stations) {
        int faults = settings.faults();
        Optional<Double> sourceDepth = depth("survey.sources.z");
        Optional<Double> receiverDepth = depth("survey.receivers.z");
        boolean both = sourceDepth.isPresent() && receiverDepth.isPresent();
        Depths.Stored stored = settings.optional("data.depths", setting -> {
                    Depths.Stored chosen = setting.choice(Depths.Stored.values());
                    if (chosen == Depths.Stored.IGNORE && !both) {
                        throw setting.fault("give the depths as survey.sources.z and survey.receivers.z.");
                    }
                    return chosen;
                })
                .orElse(both ? Depths.Stored.IGNORE : Depths.Stored.STANDARD);
        if (settings.faults() > faults) {
            return Optional.empty();
        }
        return attempt(() -> stations.map(table -> Shots.scan(file, table.locations()))
                        .orElseGet(() -> Shots.scan(file, new Depths(stored, datum))))
                .map(shots -> {
                    unlisted = shots.unlisted();
                    return atDepths(shots, sourceDepth, receiverDepth);
                });
    }

    private static List<RecordedShot> atDepths(
            Shots shots, Optional<Double> sourceDepth, Optional<Double> receiverDepth) {
        return new AbstractList<>() {
            @Override
            public RecordedShot get(int index) {
                RecordedShot shot = shots.get(index);
                return new RecordedShot(
                        shot.fieldRecord(),
                        at(shot.source(), sourceDepth),
                        shot.receivers().stream()
                                .map(old -> new RecordedShot.Receiver(
                                        old.trace(), at(old.location(), receiverDepth), old.delay(), old.dead()))
                                .toList());
            }

            @Override
            public int size() {
                return shots.size();
            }
        };
    }

    private Optional<Double> depth(String key) {
        return settings.has(key) ? settings.required(key, setting -> metres * setting.number()) : Optional.empty();
    }

    private static Location at(Location point, Optional<Double> depth) {
        return new Location(point.x(), point.y(), depth.orElse(point.z()));
    }

    /**
     * Gives the file's traces to the job's own shots and receivers, one after another. The job may count the geophones'
     * components among its receivers, or not.
     */
    private static List<RecordedShot> inFileOrder(List<Shot> shots, TraceFile file) {
        long traces = shots.stream().mapToLong(shot -> shot.receivers().size()).sum();
        BitSet skipped = new BitSet();
        if (traces != file.traces()) {
            file.forEachHeader(
                    (header, trace) -> skipped.set(trace, !header.component().isPressure()));
        }
        if (traces != file.traces() - skipped.cardinality()) {
            throw new InputException(
                    "%s has %,d traces, but the job's sources and receivers make %,d. Leave those out to take the positions from the headers.",
                    file.paths().size() == 1 ? file.path() : "The set of files", file.traces(), traces);
        }
        List<RecordedShot> recorded = new ArrayList<>();
        int trace = 0;
        for (int index = 0; index < shots.size(); index++) {
            Shot shot = shots.get(index);
            List<RecordedShot.Receiver> receivers = new ArrayList<>();
            for (double[] position : shot.receivers().positions()) {
                trace = skipped.nextClearBit(trace);
                TraceHeader header = file.header(trace);
                receivers.add(new RecordedShot.Receiver(
                        trace++,
                        Line.EASTWARD.at(position),
                        header.delay(),
                        header.dead()
                                || header.auxiliary()
                                || !header.component().isPressure()));
            }
            recorded.add(
                    new RecordedShot(index + 1, Line.EASTWARD.at(shot.sources().position(0)), receivers));
        }
        recorded.removeIf(shot -> shot.live().isEmpty());
        if (recorded.isEmpty()) {
            throw Shots.nothingToFit(file);
        }
        return recorded;
    }
}
