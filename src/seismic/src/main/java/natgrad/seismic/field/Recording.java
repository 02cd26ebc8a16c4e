package natgrad.seismic.field;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.seismic.Gate;
import natgrad.seismic.io.RecordedShot;
import natgrad.seismic.io.TraceFile;
import natgrad.seismic.io.TraceWriter;

/**
 * The shots of a SEG-Y or SU file, read when asked for. Traces flagged as dead are left out. The others go onto one
 * time axis that starts as the source fires, whatever their delays, and are zero where nothing was recorded.
 */
public final class Recording implements Traces {
    /** The most samples in a trace of any survey. */
    public static final int MOST_SAMPLES = 1_000_000;

    /** A time within this share of the interval from a sample is on it. */
    private static final double ON_SAMPLE = 1e-6;

    /** A shot's traces in the file. {@code starts} are the live traces' first times, in samples. */
    private record Entry(long number, int[] all, int[] live, double[] starts) {}

    private final TraceFile file;
    private final List<Entry> entries;
    private final Axis time;

    /**
     * Takes each shot once, in order.
     *
     * @param shift seconds to add to every delay
     * @param duration the latest time to use, which may be infinite
     */
    public Recording(TraceFile file, Stream<RecordedShot> shots, double shift, double duration) {
        this.file = file;
        double interval = file.interval();
        this.entries = shots.map(shot -> new Entry(
                        shot.fieldRecord(),
                        indexes(shot.receivers()),
                        indexes(shot.live()),
                        shot.live().stream()
                                .mapToDouble(receiver -> snapped((receiver.delay() + shift) / interval))
                                .toArray()))
                .toList();
        double end = entries.stream()
                        .flatMapToDouble(entry -> Arrays.stream(entry.starts()))
                        .max()
                        .orElseThrow()
                + file.samples()
                - 1;
        double samples = Math.floor(Math.min(end, snapped(duration / interval))) + 1;
        if (!(samples >= 2 && samples <= MOST_SAMPLES)) {
            throw new InputException(
                    "%s: from the shot until %s s there are %,.0f samples, and a trace needs 2 to %,d. Check the delays, which are in ms, and the duration.",
                    file.path(), (float) Math.min(end * interval, duration), Math.max(0, samples), MOST_SAMPLES);
        }
        this.time = new Axis((int) samples, interval);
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
        float[] gather = new float[entry.live().length * time.size()];
        float[] trace = new float[file.samples()];
        for (int i = 0; i < entry.live().length; i++) {
            file.read(entry.live()[i], 1, trace, 0);
            System.arraycopy(Delay.of(trace, entry.starts()[i], time.size()), 0, gather, i * time.size(), time.size());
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
        return entries.get(shot).live()[receiver];
    }

    @Override
    public long count() {
        return file.traces();
    }

    @Override
    public Gate recorded(int shot, int receiver) {
        double first = entries.get(shot).starts()[receiver];
        double last = first + file.samples() - 1;
        return new Gate(
                1,
                first <= 0 ? Double.NEGATIVE_INFINITY : (first - ON_SAMPLE) * time.spacing(),
                last >= time.size() - 1 ? Double.POSITIVE_INFINITY : (last + ON_SAMPLE) * time.spacing(),
                0);
    }

    /** Starts a file like this one, for {@link #write}. */
    public TraceWriter writer(Path path) {
        return TraceWriter.like(path, file);
    }

    /** Appends a gather under the shot's own headers, with their delays. Dead traces are zero. */
    public void write(TraceWriter writer, int shot, float[] gather) {
        Entry entry = entries.get(shot);
        int next = 0;
        for (int trace : entry.all()) {
            float[] values = new float[file.samples()];
            if (next < entry.live().length && entry.live()[next] == trace) {
                float[] modelled = Arrays.copyOfRange(gather, next * time.size(), (next + 1) * time.size());
                values = Delay.of(modelled, -entry.starts()[next++], values.length);
            }
            writer.append(file.header(trace), values, 0);
        }
    }
}
