package natgrad.seismic.cluster;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import natgrad.core.InputException;
import natgrad.kernels.Cores;
import natgrad.kernels.HostMemory;

/** The ranks that mpirun or srun started with this process. A process that is alone never loads MPI. */
public final class World {
    /** The variable that holds the library's path, or {@code off} for processes that each run a job of their own. */
    static final String SETTING = "NATGRAD_MPI";

    private static final List<String> OPEN_MPI = List.of("libmpi.so.40");
    private static final List<String> MPICH = List.of("libmpich.so.12", "libmpi.so.12");

    /** The variable in which a launcher gives the number of ranks, and the library that goes with it. */
    private record Launcher(String variable, List<String> libraries) {}

    private static final List<Launcher> LAUNCHERS = List.of(
            new Launcher("OMPI_COMM_WORLD_SIZE", OPEN_MPI),
            new Launcher("PMI_SIZE", MPICH),
            new Launcher("SLURM_STEP_NUM_TASKS", OPEN_MPI));

    private static Ranks ranks = Ranks.ALONE;
    private static Machine machine = new Machine(0, 1, Runtime.getRuntime().availableProcessors());

    private World() {}

    /** Meets the other ranks, if a launcher started any. Call it once, before any other work. */
    public static void join() {
        String setting = System.getenv().getOrDefault(SETTING, "");
        LAUNCHERS.stream()
                .filter(launcher -> System.getenv(launcher.variable()) != null)
                .findFirst()
                .filter(launcher -> !setting.equals("off") && !"1".equals(System.getenv(launcher.variable())))
                .ifPresent(launcher -> join(launcher, setting.isEmpty() ? launcher.libraries() : List.of(setting)));
    }

    private static void join(Launcher launcher, List<String> libraries) {
        MpiRanks joined = new MpiRanks(new MpiLibrary(libraries));
        String started = System.getenv(launcher.variable());
        // With another launcher's library, each process would run the whole job and write the same files.
        if (!Integer.toString(joined.size()).equals(started)) {
            throw new InputException(
                    "%s is %s, but MPI sees %d. Put the path of the library that goes with this launcher in %s.",
                    launcher.variable(), started, joined.size(), SETTING);
        }
        ranks = joined;
        machine = joined.machine();
        System.setProperty(HostMemory.SHARERS, Integer.toString(machine.ranks()));
        System.setProperty(Cores.PROPERTY, Integer.toString(machine.cores()));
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
