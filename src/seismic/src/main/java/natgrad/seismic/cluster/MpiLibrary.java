package natgrad.seismic.cluster;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import natgrad.core.InputException;

/**
 * An installed MPI library. Its handles are addresses in Open MPI, and fixed ints in MPICH and in the libraries that
 * follow MPICH's binary interface.
 */
@SuppressWarnings("restricted")
final class MpiLibrary {
    /** The JVM takes SIGSEGV in its normal work. These stop UCX, PSM and Open MPI from treating that as a crash. */
    private static final Map<String, String> LEAVE_SIGNALS = Map.of(
            "UCX_ERROR_SIGNALS", "",
            "UCX_DEBUG_SIGNO", "0",
            "IPATH_NO_BACKTRACE", "1",
            "HFI_NO_BACKTRACE", "1",
            "OMPI_MCA_opal_signal", "");

    private static final Linker LINKER = Linker.nativeLinker();

    final Object world;
    final Object noInfo;
    final Object bytes;
    final Object doubles;
    final Object sum;
    final Object max;
    final int byMachine;

    private final SymbolLookup symbols;
    private final boolean openMpi;
    private final Map<String, MethodHandle> functions = new HashMap<>();

    /** Loads the first of these that is installed. */
    MpiLibrary(List<String> names) {
        LEAVE_SIGNALS.forEach((name, value) -> call(
                LINKER.defaultLookup(),
                "setenv",
                Arena.global().allocateFrom(name),
                Arena.global().allocateFrom(value),
                1));
        this.symbols = load(names);
        this.openMpi = symbols.find("ompi_mpi_comm_world").isPresent();
        this.world = constant("ompi_mpi_comm_world", 0x44000000);
        this.noInfo = constant("ompi_mpi_info_null", 0x1c000000);
        this.bytes = constant("ompi_mpi_byte", 0x4c00010d);
        this.doubles = constant("ompi_mpi_double", 0x4c00080b);
        this.sum = constant("ompi_mpi_op_sum", 0x58000003);
        this.max = constant("ompi_mpi_op_max", 0x58000001);
        this.byMachine = openMpi ? 0 : 1;
    }

    private static SymbolLookup load(List<String> names) {
        for (String name : names) {
            try {
                SymbolLookup library = SymbolLookup.libraryLookup(name, Arena.global());
                if (library.find("MPI_Init_thread").isPresent()) {
                    return library;
                }
            } catch (IllegalArgumentException _) {
                // It may be installed under the next name.
            }
        }
        throw new InputException(
                "Several ranks need MPI, but %s cannot be loaded as an MPI library. Put its folder in LD_LIBRARY_PATH, or its path in %s. %s",
                String.join(" or ", names), Launch.SETTING, World.HOW_TO_STAY_APART);
    }

    private Object constant(String inOpenMpi, int inMpich) {
        return openMpi ? symbols.findOrThrow(inOpenMpi) : inMpich;
    }

    /** Calls a function whose arguments are ints, addresses and handles. */
    void call(String function, Object... arguments) {
        call(symbols, function, arguments);
    }

    /** Calls a function that gives an int through one more argument. */
    int number(String function, Object... arguments) {
        return result(function, arguments).get(ValueLayout.JAVA_INT, 0);
    }

    /** Calls a function that gives a handle through one more argument. */
    Object handle(String function, Object... arguments) {
        MemorySegment result = result(function, arguments);
        return openMpi ? result.get(ValueLayout.ADDRESS, 0) : result.get(ValueLayout.JAVA_INT, 0);
    }

    private MemorySegment result(String function, Object... arguments) {
        MemorySegment result = Arena.ofAuto().allocate(ValueLayout.ADDRESS);
        call(function, Stream.concat(Stream.of(arguments), Stream.of(result)).toArray());
        return result;
    }

    private void call(SymbolLookup library, String function, Object... arguments) {
        MethodHandle handle = functions.computeIfAbsent(
                function,
                _ -> LINKER.downcallHandle(
                        library.findOrThrow(function),
                        FunctionDescriptor.of(
                                ValueLayout.JAVA_INT,
                                Stream.of(arguments)
                                        .map(argument -> argument instanceof Integer
                                                ? ValueLayout.JAVA_INT
                                                : ValueLayout.ADDRESS)
                                        .toArray(MemoryLayout[]::new))));
        int code;
        try {
            code = (int) handle.invokeWithArguments(arguments);
        } catch (Throwable e) {
            throw new IllegalStateException("Cannot call " + function, e);
        }
        if (code != 0) {
            throw new IllegalStateException(function + " failed with code " + code);
        }
    }
}
