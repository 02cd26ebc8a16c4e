package natgrad.seismic.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import natgrad.kernels.GridShot;
import natgrad.kernels.Lane;
import natgrad.kernels.Lane.Kind;
import natgrad.kernels.Scheme;
import natgrad.kernels.Segment;
import natgrad.kernels.SpectralFilter;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Runs the checkpoint schedules on a lane that holds only times, and notices any that reads what was overwritten. */
class TapeTest {
    private static final int WINDOW_LINES = 4;

    @Property(tries = 300, seed = "11")
    void everyWindowMeetsItsOwnBackgroundWithinTheStore(
            @ForAll @IntRange(min = 1, max = 90) int windows,
            @ForAll @IntRange(min = 1, max = 40) int checkpointLines,
            @ForAll @IntRange(max = 400) int spareLines,
            @ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        long line = Scheme.COLUMN * Float.BYTES;
        long[] lines = random.longs(windows, 0, WINDOW_LINES + 1).toArray();
        long size = CheckpointSchedule.least(windows, WINDOW_LINES * line, checkpointLines * line) + spareLines * line;
        CheckpointSchedule room =
                new CheckpointSchedule(windows, window -> lines[window] * line, size, checkpointLines * line);
        Clock lane = new Clock(lines, checkpointLines, size / line);
        Tape tape = new Tape(room, 0, _ -> {});

        tape.forward(lane);
        assertThat(lane.time).isEqualTo(windows);
        for (Kind kind : List.of(Kind.ADJOINT, Kind.BORN, Kind.ADJOINT, Kind.ADJOINT, Kind.BORN, Kind.BORN)) {
            boolean ready = lane.last != Kind.ADJOINT;
            lane.advanced = 0;
            if (kind == Kind.BORN) {
                tape.born(lane);
            } else {
                tape.adjoint(lane);
            }
            assertThat(lane.field).isEqualTo(kind);
            assertThat(lane.time).isEqualTo(windows);
            if (kind == Kind.ADJOINT && ready) {
                assertThat((double) lane.advanced / windows).isCloseTo(1 + room.replays(), within(1e-9));
            }
            lane.last = kind;
        }
    }

    private record State(Kind field, int time) {}

    private static final class Clock implements Lane {
        final long[] lines;
        final long checkpointLines;
        final long size;
        final Map<Integer, State> checkpoints = new HashMap<>();
        Segment stored = new Segment(0, 0, 0);
        Kind last = Kind.FORWARD;
        Kind field = Kind.FORWARD;
        int time;
        int advanced;

        Clock(long[] lines, long checkpointLines, long size) {
            this.lines = lines;
            this.checkpointLines = checkpointLines;
            this.size = size;
        }

        @Override
        public void begin(Kind kind) {
            field = kind.fires() ? Kind.FORWARD : kind;
            time = 0;
        }

        @Override
        public void advance(Kind kind, Segment segment, int store) {
            assertThat(field).isEqualTo(kind.fires() ? Kind.FORWARD : kind);
            assertThat(time).isEqualTo(kind == Kind.ADJOINT ? lines.length - segment.end() : segment.first());
            if (!kind.fires()) {
                assertThat(stored).isEqualTo(segment);
            } else if (kind.usesStore()) {
                assertThat(segment.checkpoints() * checkpointLines
                                + Arrays.stream(lines, segment.first(), segment.end())
                                        .sum())
                        .isLessThanOrEqualTo(size);
                checkpoints.keySet().removeIf(index -> index >= segment.checkpoints());
                stored = segment;
            }
            time += segment.windows();
            advanced += segment.windows();
        }

        @Override
        public void save(int store, int checkpoint) {
            assertThat((checkpoint + 1) * checkpointLines).isLessThanOrEqualTo(size);
            checkpoints.put(checkpoint, new State(field, time));
            stored = checkpoint < stored.checkpoints() ? stored : new Segment(0, 0, 0);
        }

        @Override
        public void restore(int store, int checkpoint) {
            field = checkpoints.get(checkpoint).field;
            time = checkpoints.get(checkpoint).time;
        }

        @Override
        public void load(List<GridShot> batch) {}

        @Override
        public void record() {}

        @Override
        public float[] image() {
            throw new UnsupportedOperationException();
        }

        @Override
        public void gate() {}

        @Override
        public void filter(SpectralFilter filter) {}

        @Override
        public double energy() {
            throw new UnsupportedOperationException();
        }

        @Override
        public List<float[]> gathers(double scale) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void setGathers(List<float[]> gathers, double scale) {}
    }
}
