package natgrad.kernels.cpu;

import static java.lang.constant.ConstantDescs.DEFAULT_NAME;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Loads private copies of a kernel's class, in each of which a variant is a constant. The JIT then drops the branches
 * not taken and folds the offsets, so one source gives every kernel at full speed.
 */
final class Specialiser {
    private static final Map<Record, Object> KERNELS = new ConcurrentHashMap<>();

    private Specialiser() {}

    static <T> T kernel(Class<T> type, String source, Record variant) {
        return type.cast(KERNELS.computeIfAbsent(variant, _ -> define(source, variant)));
    }

    private static Object define(String source, Record variant) {
        try (InputStream code = Objects.requireNonNull(Specialiser.class.getResourceAsStream(source + ".class"))) {
            return MethodHandles.lookup()
                    .defineHiddenClassWithClassData(code.readAllBytes(), variant, true)
                    .lookupClass()
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (IOException | ReflectiveOperationException e) {
            throw new LinkageError("Cannot load the kernel for " + variant, e);
        }
    }

    /** For a copy to call with its own lookup. */
    static <T> T variant(MethodHandles.Lookup own, Class<T> type) {
        try {
            return MethodHandles.classData(own, DEFAULT_NAME, type);
        } catch (IllegalAccessException e) {
            throw new LinkageError("A kernel cannot read its own variant", e);
        }
    }
}
