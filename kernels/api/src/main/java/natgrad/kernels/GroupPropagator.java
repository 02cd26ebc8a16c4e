package natgrad.kernels;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** The propagators of a {@link DeviceGroup}. Each has a thread, which mostly waits, however few cores there are. */
final class GroupPropagator implements Propagator {
    private final List<Propagator> members;
    private final List<ExecutorService> threads;

    GroupPropagator(List<Propagator> members) {
        this.members = List.copyOf(members);
        this.threads = IntStream.range(0, members.size())
                .mapToObj(lane -> Executors.newSingleThreadExecutor(Thread.ofPlatform()
                        .daemon()
                        .name("natgrad-device-" + lane)
                        .factory()))
                .toList();
    }

    @Override
    public void inLanes(int count, IntConsumer body) {
        try {
            CompletableFuture.allOf(IntStream.range(0, count)
                            .mapToObj(lane -> CompletableFuture.runAsync(() -> body.accept(lane), threads.get(lane)))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @Override
    public void setMedium(float[] medium) {
        inLanes(members.size(), lane -> members.get(lane).setMedium(medium));
    }

    @Override
    public void setScatterer(float[] scatterer) {
        inLanes(members.size(), lane -> members.get(lane).setScatterer(scatterer));
    }

    @Override
    public Lane lane(int index) {
        return new Member(members.get(index).lane(0), index, members.size());
    }

    @Override
    public void close() {
        threads.forEach(ExecutorService::close);
        members.forEach(Propagator::close);
    }

    /** One device's lane, which numbers its stores among those of the whole group. */
    private record Member(Lane lane, int index, int lanes) implements Lane {
        private int own(int store) {
            if (store % lanes != index) {
                throw new IllegalArgumentException(
                        "Store %d is not on device %d of %d.".formatted(store, index, lanes));
            }
            return store / lanes;
        }

        @Override
        public void load(List<GridShot> batch) {
            lane.load(batch);
        }

        @Override
        public void begin(Kind kind) {
            lane.begin(kind);
        }

        @Override
        public void advance(Kind kind, Segment segment, int store) {
            lane.advance(kind, segment, kind.usesStore() ? own(store) : store);
        }

        @Override
        public void save(int store, int checkpoint) {
            lane.save(own(store), checkpoint);
        }

        @Override
        public void restore(int store, int checkpoint) {
            lane.restore(own(store), checkpoint);
        }

        @Override
        public void record() {
            lane.record();
        }

        @Override
        public float[] image() {
            return lane.image();
        }

        @Override
        public void gate() {
            lane.gate();
        }

        @Override
        public void filter(SpectralFilter filter) {
            lane.filter(filter);
        }

        @Override
        public double energy() {
            return lane.energy();
        }

        @Override
        public List<float[]> gathers(double scale) {
            return lane.gathers(scale);
        }

        @Override
        public void setGathers(List<float[]> gathers, double scale) {
            lane.setGathers(gathers, scale);
        }
    }
}
