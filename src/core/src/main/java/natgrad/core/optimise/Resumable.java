package natgrad.core.optimise;

/** A part of a run that may remember earlier iterations. */
public interface Resumable {
    /** Passes each field that changes during a run through the memory, as in {@code count = memory.keep(count)}. */
    default void exchange(StateSerialiser state) {}
}
