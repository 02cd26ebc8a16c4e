package natgrad.seismic.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import natgrad.core.InputException;
import natgrad.kernels.HostMemory;
import natgrad.kernels.WorkerPool;

/** The ranks that mpirun or srun started with this process. A process that is alone never loads MPI. */
public final class World {
    static final String HOW_TO_STAY_APART = "To run each process by itself, set " + Launch.SETTING + "=off.";

    private static Ranks ranks = Ranks.ALONE;
    private static Machine machine = new Machine(0, 1, Runtime.getRuntime().availableProcessors());

    private World() {}

    /** Meets the other ranks, if a launcher started any. Call it once, before any other work. */
    public static void join() {
        launch().ifPresent(World::join);
    }

    /** Whether this is the first of the processes that a launcher started, or alone. It needs no MPI. */
    public static boolean isFirstProcess() {
        return launch().map(launch -> launch.rank().equals("0")).orElse(true);
    }

    private static Optional<Launch> launch() {
        boolean readsTerminal;
        try {
            readsTerminal = Files.readSymbolicLink(Path.of("/proc/self/fd/0")).startsWith("/dev/pts");
        } catch (IOException notLinux) {
            readsTerminal = false;
        }
        return Launch.in(System.getenv(), readsTerminal);
    }

    private static void join(Launch launch) {
        MpiRanks joined = new MpiRanks(new MpiLibrary(launch.libraries()));
        if (!launch.matches(joined)) {
            throw new InputException(
                    "%s is %s, but MPI sees %d. Put the path of the library that goes with this launcher in %s. %s",
                    launch.variable(),
                    System.getenv(launch.variable()),
                    joined.size(),
                    Launch.SETTING,
                    HOW_TO_STAY_APART);
        }
        ranks = joined;
        machine = joined.machine();
        System.setProperty(HostMemory.SHARERS, Integer.toString(machine.ranks()));
        System.setProperty(WorkerPool.PROPERTY, Integer.toString(machine.cores()));
    }

    public static Ranks ranks() {
        return ranks;
    }

    public static Machine machine() {
        return machine;
    }

    /**
     * Waits for the other ranks. An exit code other than 0 ends their work at their next exchange.
     *
     * @param lastWords hears of a failure while every rank still runs, since a launcher kills the rest once one exits
     */
    public static Optional<Failure> leave(int exitCode, Consumer<Failure> lastWords) {
        return ranks instanceof MpiRanks joined
                ? joined.leave(exitCode, lastWords)
                : Optional.of(new Failure(0, exitCode)).filter(_ -> exitCode != 0);
    }
}
