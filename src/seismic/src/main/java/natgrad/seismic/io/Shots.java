package natgrad.seismic.io;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;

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
    private final List<Runs> shots;

    private Shots(TraceFile file, Depths depths) {
        this.file = file;
        this.depths = depths;
        Map<Key, Runs> found = new LinkedHashMap<>();
        file.forEachHeader((header, trace) -> {
            if (header.auxiliary()) {
                return;
            }
            Runs runs = found.computeIfAbsent(
                    new Key((long) header.value(HeaderField.FIELD_RECORD), source(header)), Runs::new);
            runs.add(trace);
            if (!header.dead()) {
                Location source = runs.key.source();
                Location receiver = receiver(header);
                check(header, trace, source, receiver);
                runs.live = true;
                runs.positioned |= source.x() != 0 || source.y() != 0 || receiver.x() != 0 || receiver.y() != 0;
            }
        });
        shots = found.values().stream().filter(runs -> runs.live).toList();
        if (shots.isEmpty()) {
            throw file.file()
                    .refusal(
                            "every trace is flagged as dead or auxiliary. If the flags are wrong, set the header byte of trace_kind to 0.");
        }
        if (shots.stream().noneMatch(runs -> runs.positioned)) {
            throw file.file()
                    .refusal(
                            "every source and receiver coordinate is zero. If they lie elsewhere in the headers, set the header bytes of source_x, source_y, receiver_x and receiver_y.");
        }
    }

    /** Reads and checks every header once. Auxiliary traces, and shots with no live trace, are left out. */
    public static Shots scan(TraceFile file, Depths depths) {
        return new Shots(file, depths);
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
        return new Location(
                header.metres(HeaderField.SOURCE_X), header.metres(HeaderField.SOURCE_Y), depths.source(header));
    }

    private Location receiver(TraceHeader header) {
        return new Location(
                header.metres(HeaderField.RECEIVER_X), header.metres(HeaderField.RECEIVER_Y), depths.receiver(header));
    }

    private void check(TraceHeader header, int trace, Location source, Location receiver) {
        file.requireInterval(header, trace);
        if (header.geographic()) {
            throw file.file()
                    .refusal(
                            "trace %,d gives longitude and latitude. Project the survey to metres or feet; if the flag is wrong, set the header byte of coordinate_units to 0.",
                            trace + 1);
        }
        if (!Double.isFinite(source.x() + source.y() + source.z() + receiver.x() + receiver.y() + receiver.z())) {
            throw file.file().refusal("trace %,d has a position that is not a number.", trace + 1);
        }
        depths.objection(header, source.z(), receiver.z()).ifPresent(objection -> {
            throw file.file().refusal("trace %,d: %s", trace + 1, objection);
        });
    }
}
