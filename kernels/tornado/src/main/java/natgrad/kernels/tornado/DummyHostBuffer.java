package natgrad.kernels.tornado;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * The host's side of the arrays that never leave the device. TornadoVM wants memory behind every array, so they all
 * share one block, which is never touched past its header and so takes no room. An arena would fill it with zeros.
 */
@SuppressWarnings("restricted") // Plain malloc and free.
final class DummyHostBuffer implements AutoCloseable {
    private static final MethodHandle MALLOC =
            function("malloc", FunctionDescriptor.of(ValueLayout.ADDRESS, ValueLayout.JAVA_LONG));
    private static final MethodHandle FREE = function("free", FunctionDescriptor.ofVoid(ValueLayout.ADDRESS));

    private final Arena arena = Arena.ofShared();
    private final MemorySegment block;

    DummyHostBuffer(long longestBytes) {
        long bytes = TornadoNativeArray.ARRAY_HEADER + longestBytes;
        MemorySegment address = (MemorySegment) Objects.requireNonNull(call(MALLOC, bytes));
        if (address.address() == 0) {
            throw new OutOfMemoryError("The system would not reserve %,d bytes of addresses.".formatted(bytes));
        }
        block = address.reinterpret(bytes, arena, segment -> call(FREE, segment));
    }

    private static MethodHandle function(String name, FunctionDescriptor type) {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), type);
    }

    private static @Nullable Object call(MethodHandle function, Object argument) {
        try {
            return function.invoke(argument);
        } catch (Throwable e) {
            throw new LinkageError("Cannot call the C library", e);
        }
    }

    /** A header, and room for so many bytes. */
    MemorySegment of(long bytes) {
        return block.asSlice(0, TornadoNativeArray.ARRAY_HEADER + bytes);
    }

    @Override
    public void close() {
        arena.close();
    }
}
