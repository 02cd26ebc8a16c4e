package natgrad.cli.files;

import java.util.LinkedHashMap;
import java.util.Map;
import natgrad.seismic.io.Overrides;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read a file whose headers are wrong or missing. */
final class ReadOptions {
    @Option(
            names = "--shape",
            split = "[,x]",
            splitSynopsisLabel = ",",
            paramLabel = "N",
            description = "The shape of a raw file, slowest axis first, such as 851,176.")
    int @Nullable [] shape;

    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "The sample format of a trace or raw file: ibm, ieee, float64, int32, int16, int8 and so on.")
    private @Nullable String format;

    @Option(names = "--byte-order", paramLabel = "big|little", description = "The byte order of a trace or raw file.")
    private @Nullable String order;

    @Option(names = "--samples", paramLabel = "N", description = "The number of samples in a trace.")
    private @Nullable Integer samples;

    @Option(names = "--interval", paramLabel = "SECONDS", description = "The sample interval.")
    private @Nullable Double interval;

    @Option(names = "--units", paramLabel = "metres|feet", description = "The unit of lengths in the trace headers.")
    private @Nullable String units;

    @Option(
            names = "--header",
            paramLabel = "FIELD=BYTE",
            description =
                    "Where a trace-header field lies, such as source_x=181 or delay=111:2. Byte 0 ignores the field.")
    private Map<String, String> places = new LinkedHashMap<>();

    Overrides overrides() {
        Overrides overrides = Overrides.NONE;
        for (var place : places.entrySet()) {
            overrides = overrides.withHeader(place.getKey(), place.getValue());
        }
        overrides = format == null ? overrides : overrides.withFormat(format);
        overrides = order == null ? overrides : overrides.withByteOrder(order);
        overrides = samples == null ? overrides : overrides.withSamples(samples);
        overrides = interval == null ? overrides : overrides.withInterval(interval);
        return units == null ? overrides : overrides.withUnits(units);
    }
}
