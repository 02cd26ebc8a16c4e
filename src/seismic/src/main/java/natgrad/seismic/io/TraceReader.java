package natgrad.seismic.io;

import java.util.List;
import java.util.function.ObjIntConsumer;

/** Knows where one file's traces lie. It does not hold the file open, so each read is given it. */
interface TraceReader {
    /** Its number of samples is the longest trace's. */
    TraceLayout layout();

    int samples(int trace);

    /** What the file says of itself, in lines that are safe to print. */
    default List<String> text(InputFile file) {
        return layout().kind() == FileKind.SU ? List.of() : TextHeader.lines(TextHeader.read(file, 0));
    }

    TraceHeader header(InputFile file, int trace);

    /** Passes on consecutive headers with their indexes. A header may be used only until the consumer returns. */
    default void forEachHeader(InputFile file, int first, int count, ObjIntConsumer<TraceHeader> consumer) {
        for (int trace = first; trace < first + count; trace++) {
            consumer.accept(header(file, trace), trace);
        }
    }

    /**
     * Reads consecutive traces into an array, where they start {@code pitch} values apart.
     *
     * @param finite whether to refuse NaN and infinity
     */
    void read(InputFile file, int first, int count, float[] target, int to, int pitch, boolean finite);
}
