package natgrad.kernels.cpu;

/** Advances a patch by one step. */
interface Step {
    /** Reads the current plane, and overwrites the other, which held the step before, with the step after. */
    void advance(Fields fields, Patch patch);

    /**
     * What a kernel is specialised for.
     *
     * @param layer which of the {@link Layers} its cells lie in
     * @param pitch of the fields' rows, which as a constant spares most of the address arithmetic
     */
    record Variant(int radius, boolean volume, boolean density, int layer, long pitch) {
        Step kernel() {
            return Specialiser.kernel(Step.class, "StepKernel", this);
        }
    }
}
