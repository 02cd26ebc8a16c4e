package natgrad.seismic.engine;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import natgrad.kernels.Lane;
import natgrad.kernels.Lane.Kind;
import natgrad.kernels.Segment;
import org.jspecify.annotations.Nullable;

/** A batch's background in a store, and the sweeps that write and read it. They give the same bits in any {@link CheckpointSchedule}. */
final class Tape {
    private final Consumer<Segment> counter;
    private final int store;
    private final CheckpointSchedule room;

    /** The windows at which there are checkpoints, the latest first. */
    private final Deque<Integer> checkpoints = new ArrayDeque<>();

    /** The segment whose q the store holds. */
    private @Nullable Segment stored;

    /** Takes the background over some windows. The last segment is the one to store. */
    private interface Pass {
        void over(Segment segment, boolean last);
    }

    /** The counter hears of each segment that is swept. */
    Tape(CheckpointSchedule room, int store, Consumer<Segment> counter) {
        this.room = room;
        this.store = store;
        this.counter = counter;
    }

    /** Records the background, and leaves the store ready for an adjoint. */
    void forward(Lane lane) {
        fromRest(lane, (segment, last) -> advance(lane, last ? Kind.STORING : Kind.FORWARD, segment));
    }

    /** Records the scattered field, and leaves the store ready for an adjoint. */
    void born(Lane lane) {
        if (room.holdsAll()) {
            Segment whole =
                    stored != null ? stored : fromRest(lane, (segment, _) -> advance(lane, Kind.REPLAY, segment));
            lane.begin(Kind.BORN);
            advance(lane, Kind.BORN, whole);
        } else {
            lane.begin(Kind.BORN);
            lane.save(store, CheckpointSchedule.INTERRUPTED);
            fromRest(lane, (segment, last) -> scatter(lane, segment, last));
        }
    }

    /** The background and the scattered field take turns, and whichever is waiting lies in a checkpoint. */
    private void scatter(Lane lane, Segment segment, boolean last) {
        int waiting = segment.checkpoints();
        for (int at = segment.first(); at < segment.end(); ) {
            Segment part = last
                    ? segment
                    : new Segment(at, Math.min(segment.end(), room.furthest(at, waiting + 1, 1)), waiting + 1);
            advance(lane, Kind.REPLAY, part);
            if (!last) {
                lane.save(store, waiting);
            }
            lane.restore(store, CheckpointSchedule.INTERRUPTED);
            advance(lane, Kind.BORN, part);
            if (!last) {
                lane.save(store, CheckpointSchedule.INTERRUPTED);
                lane.restore(store, waiting);
            }
            at = part.end();
        }
    }

    /** Migrates the lane's traces. A forward or Born sweep must have come before. */
    void adjoint(Lane lane) {
        lane.begin(Kind.ADJOINT);
        for (int end = room.windows; end > 0; ) {
            Segment segment = stored != null && stored.end() == end ? stored : replayUpTo(lane, end);
            advance(lane, Kind.ADJOINT, segment);
            end = segment.first();
        }
    }

    private Segment replayUpTo(Lane lane, int end) {
        lane.save(store, CheckpointSchedule.INTERRUPTED);
        int from = checkpoints.isEmpty() ? 0 : checkpoints.pop();
        if (from == 0) {
            lane.begin(Kind.REPLAY);
        } else {
            lane.restore(store, used());
        }
        Segment replayed = approach(
                lane, from, end, (segment, last) -> advance(lane, last ? Kind.REPLAY : Kind.CATCH_UP, segment));
        lane.restore(store, CheckpointSchedule.INTERRUPTED);
        return replayed;
    }

    private Segment fromRest(Lane lane, Pass pass) {
        checkpoints.clear();
        lane.begin(Kind.FORWARD);
        return approach(lane, 0, room.windows, pass);
    }

    /** Leaves checkpoints on the way until the rest fits, and returns that last segment. */
    private Segment approach(Lane lane, int from, int end, Pass pass) {
        stored = null;
        int at = from;
        while (!room.fits(at, end, used())) {
            int split = room.split(at, end, used());
            if (at > 0) {
                lane.save(store, used());
                checkpoints.push(at);
            }
            pass.over(new Segment(at, split, used()), false);
            at = split;
        }
        Segment last = new Segment(at, end, used());
        pass.over(last, true);
        stored = last;
        return last;
    }

    private int used() {
        return room.holdsAll() ? 0 : CheckpointSchedule.RESERVED + checkpoints.size();
    }

    private void advance(Lane lane, Kind kind, Segment segment) {
        lane.advance(kind, segment, store);
        counter.accept(segment);
    }
}
