package natgrad.seismic.data;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.seismic.Gate;
import natgrad.seismic.io.Component;
import natgrad.seismic.io.HeaderField;
import natgrad.seismic.io.RecordedShot;
import natgrad.seismic.io.TraceFile;
import natgrad.seismic.io.TraceWriter;
import org.jspecify.annotations.Nullable;

/**
 * The shots of SEG-Y, SU or SEG-2 files, read when asked for. Traces flagged as dead are left out. The others go onto one
 * time axis that starts as the source fires, whatever their delays, and are zero where nothing was recorded.
 */
public final class Recording implements Traces {
    /** The most samples in a trace of any survey. */
    public static final int MOST_SAMPLES = 1_000_000;

    /** A time within this share of the interval from a sample is on it. */
    private static final double ON_SAMPLE = 1e-6;

    /**
     * A shot's traces in the file.
     *
     * @param starts the live traces' first times, in samples
     * @param firsts where each receiver's traces begin among the live ones, and last their number. Null if each has one.
     */
    private record Entry(long number, int[] all, int[] live, double[] starts, int @Nullable [] firsts) {
        int receivers() {
            return firsts == null ? live.length : firsts.length - 1;
        }

        int first(int receiver) {
            return firsts == null ? receiver : firsts[receiver];
        }

        IntStream traces(int receiver) {
            return IntStream.range(first(receiver), first(receiver + 1));
        }
    }

    private final TraceFile file;
    private final List<Entry> entries;
    private final Axis time;
    private final double shift;

    /**
     * Takes each shot once, in order.
     *
     * @param shift seconds to add to every delay
     * @param duration the latest time to use, which may be infinite
     * @param stacked whether to average the traces of a shot that lie at one place
     */
    public Recording(TraceFile file, Stream<RecordedShot> shots, double shift, double duration, boolean stacked) {
        this.file = file;
        this.shift = shift;
        double interval = file.interval();
        this.entries = shots.map(shot -> entry(shot, shift, interval, stacked)).toList();
        double end = entries.stream()
                .flatMapToDouble(
                        entry -> IntStream.range(0, entry.live().length).mapToDouble(trace -> last(entry, trace)))
                .max()
                .orElseThrow();
        double samples = Math.floor(Math.min(end, snapped(duration / interval))) + 1;
        if (!(samples >= 2 && samples <= MOST_SAMPLES)) {
            throw new InputException(
                    "%s: from the shot until %s s there are %,.0f samples, and a trace needs 2 to %,d. Check the delays, which are in ms, and the duration.",
                    file.path(), (float) Math.min(end * interval, duration), Math.max(0, samples), MOST_SAMPLES);
        }
        this.time = new Axis((int) samples, interval);
    }

    private static Entry entry(RecordedShot shot, double shift, double interval, boolean stacked) {
        List<RecordedShot.Receiver> live = shot.live();
        int[] firsts = null;
        if (stacked) {
            var byPlace = live.stream()
                    .collect(Collectors.groupingBy(
                            RecordedShot.Receiver::location, LinkedHashMap::new, Collectors.toList()))
                    .values();
            live = byPlace.stream().flatMap(List::stream).toList();
            firsts = IntStream.concat(IntStream.of(0), byPlace.stream().mapToInt(List::size))
                    .toArray();
            Arrays.parallelPrefix(firsts, Integer::sum);
        }
        return new Entry(
                shot.fieldRecord(),
                indexes(shot.receivers()),
                indexes(live),
                live.stream()
                        .mapToDouble(receiver -> snapped((receiver.delay() + shift) / interval))
                        .toArray(),
                firsts);
    }

    /** The time of a live trace's last sample, in samples. */
    private double last(Entry entry, int trace) {
        return entry.starts()[trace] + file.samples(entry.live()[trace]) - 1;
    }

    public Map<Component, Integer> components() {
        return file.components();
    }

    private static int[] indexes(List<RecordedShot.Receiver> receivers) {
        return receivers.stream().mapToInt(RecordedShot.Receiver::trace).toArray();
    }

    private static double snapped(double samples) {
        return Math.abs(samples - Math.rint(samples)) < ON_SAMPLE ? Math.rint(samples) : samples;
    }

    public Axis time() {
        return time;
    }

    /** The traces that their headers flag as dead. */
    public long flagged() {
        return entries.stream()
                .mapToLong(entry -> entry.all().length - entry.live().length)
                .sum();
    }

    @Override
    public float[] gather(int shot) {
        Entry entry = entries.get(shot);
        float[] gather = new float[entry.receivers() * time.size()];
        for (int receiver = 0; receiver < entry.receivers(); receiver++) {
            int fold = entry.first(receiver + 1) - entry.first(receiver);
            for (int trace = entry.first(receiver); trace < entry.first(receiver + 1); trace++) {
                float[] moved = Delay.of(file.trace(entry.live()[trace]), entry.starts()[trace], time.size());
                for (int i = 0; i < moved.length; i++) {
                    gather[receiver * time.size() + i] += moved[i] / fold;
                }
            }
        }
        return gather;
    }

    @Override
    public long number(int shot) {
        long number = entries.get(shot).number();
        return number == 0 ? shot + 1L : number;
    }

    @Override
    public long index(int shot, int receiver) {
        Entry entry = entries.get(shot);
        return entry.live()[entry.first(receiver)];
    }

    @Override
    public long count() {
        return file.traces();
    }

    @Override
    public Gate recorded(int shot, int receiver) {
        Entry entry = entries.get(shot);
        double first = entry.traces(receiver)
                .mapToDouble(trace -> entry.starts()[trace])
                .max()
                .orElseThrow();
        double last = entry.traces(receiver)
                .mapToDouble(trace -> last(entry, trace))
                .min()
                .orElseThrow();
        return new Gate(
                1,
                first <= 0 ? Double.NEGATIVE_INFINITY : (first - ON_SAMPLE) * time.spacing(),
                last >= time.size() - 1 ? Double.POSITIVE_INFINITY : (last + ON_SAMPLE) * time.spacing(),
                0);
    }

    @Override
    public double muteEnd(int shot, int receiver) {
        double stated = file.header((int) index(shot, receiver)).value(HeaderField.MUTE_END) / 1000;
        return stated > 0 ? stated + shift : 0;
    }

    /** Starts a file like this one, for {@link #write}. */
    public TraceWriter writer(Path path) {
        return TraceWriter.like(path, file);
    }

    /** Appends a gather under the shot's own headers, with their delays. Dead traces are zero. */
    public void write(TraceWriter writer, int shot, float[] gather) {
        Entry entry = entries.get(shot);
        Map<Integer, float[]> modelled = new HashMap<>();
        for (int receiver = 0; receiver < entry.receivers(); receiver++) {
            float[] values = Arrays.copyOfRange(gather, receiver * time.size(), (receiver + 1) * time.size());
            entry.traces(receiver)
                    .forEach(trace -> modelled.put(
                            entry.live()[trace], Delay.of(values, -entry.starts()[trace], file.samples())));
        }
        for (int trace : entry.all()) {
            writer.append(file.header(trace), modelled.getOrDefault(trace, new float[file.samples()]), 0);
        }
    }
}
