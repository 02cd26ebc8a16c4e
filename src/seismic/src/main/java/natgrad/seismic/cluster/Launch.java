package natgrad.seismic.cluster;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a launcher such as mpirun or srun has told this process through its environment.
 *
 * @param variable the one that shows the launcher
 * @param size how many processes it started, if it says
 * @param libraries the MPI libraries that go with it
 */
record Launch(String variable, String rank, @Nullable String size, List<String> libraries) {
    /** The variable that holds the library's path, or {@code off} for processes that each run a job of their own. */
    static final String SETTING = "NATGRAD_MPI";

    private static final List<String> OPEN_MPI = List.of("libmpi.so.40");
    private static final List<String> MPICH = List.of("libmpich.so.12", "libmpi.so.12");

    private record Launcher(String variable, String rank, boolean givesSize, List<String> libraries) {}

    private static final List<Launcher> LAUNCHERS = List.of(
            new Launcher("OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK", true, OPEN_MPI),
            new Launcher("PMI_SIZE", "PMI_RANK", true, MPICH),
            new Launcher("SLURM_STEP_NUM_TASKS", "SLURM_PROCID", true, OPEN_MPI),
            new Launcher("PMIX_RANK", "PMIX_RANK", false, OPEN_MPI));

    /**
     * Nothing for a process that is alone. A command typed into the shell of {@code srun --pty} is, although it inherits
     * that shell's variables. A launcher gives its ranks no terminal to read from.
     */
    static Optional<Launch> in(Map<String, String> environment, boolean readsTerminal) {
        String setting = environment.getOrDefault(SETTING, "");
        if (setting.equals("off") || (readsTerminal && environment.containsKey("SLURM_PTY_PORT"))) {
            return Optional.empty();
        }
        return LAUNCHERS.stream()
                .filter(launcher -> environment.containsKey(launcher.variable()))
                .findFirst()
                .map(launcher -> new Launch(
                        launcher.variable(),
                        environment.getOrDefault(launcher.rank(), "0"),
                        launcher.givesSize() ? environment.get(launcher.variable()) : null,
                        setting.isEmpty() ? launcher.libraries() : List.of(setting)))
                .filter(launch -> !"1".equals(launch.size()));
    }

    /** With another launcher's library, each process would see only itself, and run the whole job. */
    boolean matches(Ranks joined) {
        return size == null
                ? rank.equals(Integer.toString(joined.rank()))
                : size.equals(Integer.toString(joined.size()));
    }
}
