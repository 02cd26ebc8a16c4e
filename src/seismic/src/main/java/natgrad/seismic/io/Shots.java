package natgrad.seismic.io;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import natgrad.core.InputException;

/**
 * The shots of a trace file, in order of first appearance. Traces may come in any order. The list holds only the runs
 * of trace indexes, and {@link #get} reads a shot's headers again, so the file must stay open. It is thread-safe.
 */
public final class Shots extends AbstractList<RecordedShot> {
    private record Key(long fieldRecord, Location source) {}

    /** A shot's traces, as pairs of a first index and a count. */
    private static final class Runs {
        private final Key key;
        private int[] pairs = new int[2];
        private int used;
        private boolean live;
        private boolean positioned;

        Runs(Key key) {
            this.key = key;
        }

        void add(int trace) {
            if (used == 0 || pairs[used - 2] + pairs[used - 1] != trace) {
                pairs = used < pairs.length ? pairs : Arrays.copyOf(pairs, 2 * used);
                pairs[used] = trace;
                used += 2;
            }
            pairs[used - 1]++;
        }

        void forEachHeader(TraceFile file, ObjIntConsumer<TraceHeader> consumer) {
            for (int run = 0; run < used; run += 2) {
                file.forEachHeader(pairs[run], pairs[run + 1], consumer);
            }
        }
    }

    private final TraceFile file;
    private final Depths depths;

    /** If there are any, they take the place of the headers' coordinates. */
    private final Map<Integer, Location> stations;

    private final List<Runs> shots;
    private long unlisted;

    private Shots(TraceFile file, Depths depths, Map<Integer, Location> stations) {
        this.stations = stations;
        this.file = file;
        this.depths = depths;
        Map<Key, Runs> found = new LinkedHashMap<>();
        file.forEachHeader((header, trace) -> {
            if (header.auxiliary() || !header.component().isPressure() || !hasStations(header, trace)) {
                return;
            }
            Runs runs = found.computeIfAbsent(
                    new Key((long) header.value(HeaderField.FIELD_RECORD), source(header)), Runs::new);
            runs.add(trace);
            if (!header.dead()) {
                Location source = runs.key.source();
                Location receiver = receiver(header);
                file.requireInterval(header, trace);
                if (stations.isEmpty()) {
                    check(header, trace, source, receiver);
                }
                runs.live = true;
                runs.positioned |= source.x() != 0 || source.y() != 0 || receiver.x() != 0 || receiver.y() != 0;
            }
        });
        shots = found.values().stream().filter(runs -> runs.live).toList();
        if (shots.isEmpty()) {
            throw unlisted > 0
                    ? file.refusal(
                            "no trace's channel is a station of the table. If the receivers' stations lie elsewhere in the headers, set the header byte of channel.")
                    : nothingToFit(file);
        }
        if (shots.stream().noneMatch(runs -> runs.positioned)) {
            throw file.refusal(
                    "every source and receiver coordinate is zero. Give them in a table, as survey.stations = \"stations.csv\" with the columns station and x, or list survey.sources and survey.receivers in the traces' order."
                            + " If they lie elsewhere in the headers, set the header bytes of source_x, source_y, receiver_x and receiver_y.");
        }
    }

    /** Reads and checks every header once. Auxiliary traces, geophones' components and shots with no live trace are left out. */
    public static Shots scan(TraceFile file, Depths depths) {
        return new Shots(file, depths, Map.of());
    }

    /** The same, with the positions of each trace's source station and channel from a table. Other channels are left out. */
    public static Shots scan(TraceFile file, Map<Integer, Location> stations) {
        return new Shots(file, Depths.STANDARD, stations);
    }

    /** The refusal of a file in which no trace records pressure. */
    public static InputException nothingToFit(TraceFile file) {
        Map<Component, Integer> components = file.components();
        return components.isEmpty()
                ? file.refusal(
                        "every trace is flagged as dead or auxiliary. If the flags are wrong, set the header byte of trace_kind to 0.")
                : file.refusal(
                        "no trace records pressure, which is all that an acoustic job can fit (%s). If the trace codes are wrong, set the header byte of trace_kind to 0.",
                        Component.describe(components));
    }

    /** The traces that are left out because the table of stations lacks their channels. */
    public long unlisted() {
        return unlisted;
    }

    private boolean hasStations(TraceHeader header, int trace) {
        if (stations.isEmpty()) {
            return true;
        }
        int source = header.stored(HeaderField.SOURCE_STATION);
        boolean listed = stations.containsKey(header.stored(HeaderField.CHANNEL));
        if (listed && !stations.containsKey(source)) {
            throw file.refusal(
                    trace,
                    " was shot at station %d, which the table lacks. If the sources' stations lie elsewhere in the headers, set the header byte of source_station: 9 takes the record's number.",
                    source);
        }
        unlisted += listed ? 0 : 1;
        return listed;
    }

    @Override
    public int size() {
        return shots.size();
    }

    @Override
    public RecordedShot get(int index) {
        Runs runs = shots.get(index);
        List<RecordedShot.Receiver> receivers = new ArrayList<>();
        runs.forEachHeader(
                file,
                (header, trace) -> receivers.add(
                        new RecordedShot.Receiver(trace, receiver(header), header.delay(), header.dead())));
        return new RecordedShot(runs.key.fieldRecord(), runs.key.source(), receivers);
    }

    /** A shot's samples as [receiver, time]. Dead traces are zero, whatever the file holds. */
    public float[] gather(RecordedShot shot) {
        float[] values = NdArray.allocate(file.path(), (long) shot.receivers().size() * file.samples());
        int to = 0;
        for (RecordedShot.Receiver receiver : shot.receivers()) {
            if (!receiver.dead()) {
                file.read(receiver.trace(), 1, values, to);
            }
            to += file.samples();
        }
        return values;
    }

    private Location source(TraceHeader header) {
        if (!stations.isEmpty()) {
            return Objects.requireNonNull(stations.get(header.stored(HeaderField.SOURCE_STATION)));
        }
        return new Location(
                header.metres(HeaderField.SOURCE_X), header.metres(HeaderField.SOURCE_Y), depths.source(header));
    }

    private Location receiver(TraceHeader header) {
        if (!stations.isEmpty()) {
            return Objects.requireNonNull(stations.get(header.stored(HeaderField.CHANNEL)));
        }
        return new Location(
                header.metres(HeaderField.RECEIVER_X), header.metres(HeaderField.RECEIVER_Y), depths.receiver(header));
    }

    private void check(TraceHeader header, int trace, Location source, Location receiver) {
        if (header.geographic()) {
            throw file.refusal(
                    trace,
                    " gives longitude and latitude. Project the survey to metres or feet; if the flag is wrong, set the header byte of coordinate_units to 0.");
        }
        if (!Double.isFinite(source.x() + source.y() + source.z() + receiver.x() + receiver.y() + receiver.z())) {
            throw file.refusal(trace, " has a position that is not a number.");
        }
        depths.objection(header, source.z(), receiver.z()).ifPresent(objection -> {
            throw file.refusal(trace, ": %s", objection);
        });
    }
}
