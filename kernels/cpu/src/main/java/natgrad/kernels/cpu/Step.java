package natgrad.kernels.cpu;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Advances a patch by one step. */
interface Step {
    /** Reads the current plane, and overwrites the other, which held the step before, with the step after. */
    void advance(Fields fields, Patch patch);

    /** What a kernel is specialised for: its stencil, a third axis, density, and which of the {@link Layers} its cells lie in. */
    record Variant(int radius, boolean volume, boolean density, int layer) {
        private static final Map<Variant, Step> KERNELS = new ConcurrentHashMap<>();

        Step kernel() {
            return KERNELS.computeIfAbsent(this, Variant::define);
        }

        /**
         * Loads a private copy of {@link StepKernel}, in which this variant is a constant. The JIT then drops the
         * branches not taken, so one source gives every kernel at full speed.
         */
        private Step define() {
            try (InputStream code = Objects.requireNonNull(Step.class.getResourceAsStream("StepKernel.class"))) {
                return (Step) MethodHandles.lookup()
                        .defineHiddenClassWithClassData(code.readAllBytes(), this, true)
                        .lookupClass()
                        .getDeclaredConstructor()
                        .newInstance();
            } catch (IOException | ReflectiveOperationException e) {
                throw new LinkageError("Cannot load the kernel for " + this, e);
            }
        }
    }
}
