package natgrad.kernels.cpu;

/** What a volume adds to the step: T u along its first axis, which a {@link Step} then finds in the patch's scratch. */
interface Along {
    /** The stencil, for the whole group of slabs that the patch's begins. */
    void differentiate(Fields fields, Patch patch);

    /** Adds φ[+½] − φ[−½] in a slab of the layer. */
    void addFluxes(Fields fields, Patch patch, int layer);

    /** The slabs' pitch in the fields, or 0 for a kernel that serves any. */
    record Variant(long slabPitch) {
        Along kernel() {
            return Specialiser.kernel(Along.class, "AlongKernel", this);
        }
    }
}
