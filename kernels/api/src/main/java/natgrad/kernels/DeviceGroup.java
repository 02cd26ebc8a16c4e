package natgrad.kernels;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Several devices as one backend, with a lane on each. They get equal shares of the shots, so the slowest sets the pace
 * and the smallest the plan.
 *
 * @param processes how many processes use each of the devices, and so divide its memory
 */
public record DeviceGroup(List<Backend> devices, int processes) implements Backend {
    /** A group, unless one device has no need of it. The CPU divides its memory among processes by itself. */
    public static Backend of(List<Backend> devices, int processes) {
        return devices.size() == 1 && (processes == 1 || !devices.getFirst().isGpu())
                ? devices.getFirst()
                : new DeviceGroup(devices, processes);
    }

    @Override
    public String id() {
        return devices.stream().map(Backend::id).collect(Collectors.joining(","));
    }

    @Override
    public String description() {
        Map<String, Long> counts = devices.stream()
                .collect(Collectors.groupingBy(Backend::description, LinkedHashMap::new, Collectors.counting()));
        return counts.entrySet().stream()
                        .map(kind -> (kind.getValue() > 1 ? kind.getValue() + " × " : "") + kind.getKey())
                        .collect(Collectors.joining("; "))
                + (processes > 1 ? ", shared by " + processes + " processes" : "");
    }

    @Override
    public boolean isGpu() {
        return devices.stream().anyMatch(Backend::isGpu);
    }

    @Override
    public long memory() {
        return devices.stream().mapToLong(Backend::memory).min().orElseThrow() / processes;
    }

    @Override
    public int lanes() {
        return devices.size();
    }

    @Override
    public boolean sharesStores() {
        return false;
    }

    @Override
    public int largestBatch(Scheme scheme, Capacity.Points points) {
        return devices.stream()
                .mapToInt(device -> device.largestBatch(scheme, points))
                .min()
                .orElseThrow();
    }

    @Override
    public long cellsToFill() {
        return devices.stream().mapToLong(Backend::cellsToFill).max().orElseThrow();
    }

    @Override
    public long checkpointBytes(Scheme scheme) {
        return devices.stream()
                .mapToLong(device -> device.checkpointBytes(scheme))
                .max()
                .orElseThrow();
    }

    @Override
    public long bytes(Scheme scheme, Capacity capacity) {
        return IntStream.range(0, capacity.lanes())
                .mapToLong(lane -> devices.get(lane).bytes(scheme, share(capacity, lane)))
                .max()
                .orElseThrow();
    }

    @Override
    public long hostBytes(Scheme scheme, Capacity capacity) {
        return IntStream.range(0, capacity.lanes())
                .mapToLong(lane -> devices.get(lane).hostBytes(scheme, share(capacity, lane)))
                .sum();
    }

    private static Capacity share(Capacity capacity, int lane) {
        Capacity.Stores all = capacity.stores();
        return new Capacity(
                1,
                capacity.batch(),
                capacity.points(),
                new Capacity.Stores(Math.ceilDiv(all.count() - lane, capacity.lanes()), all.bytes(), all.compressed()));
    }

    @Override
    public Propagator open(Scheme scheme, Capacity capacity) {
        List<Propagator> members = new ArrayList<>();
        try {
            for (int lane = 0; lane < capacity.lanes(); lane++) {
                members.add(devices.get(lane).open(scheme, share(capacity, lane)));
            }
        } catch (RuntimeException | Error e) {
            members.forEach(Propagator::close);
            throw e;
        }
        return new GroupPropagator(members);
    }
}
