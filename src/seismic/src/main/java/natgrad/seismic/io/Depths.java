package natgrad.seismic.io;

import java.util.Locale;
import java.util.Optional;

/**
 * Where trace headers keep the depths of sources and receivers.
 *
 * @param datum the elevation of the model's z = 0, in metres; used by {@link Stored#STANDARD}
 */
public record Depths(Stored stored, double datum) {
    public static final Depths STANDARD = new Depths(Stored.STANDARD, 0);

    public enum Stored {
        /** Elevations point up, and a depth is measured down from its elevation. */
        STANDARD,
        /** The elevation fields hold depths, as JUDI writes them. */
        ELEVATION_IS_DEPTH,
        /** The headers are not read. Every z is 0, for the caller to replace. */
        IGNORE
    }

    double source(TraceHeader header) {
        return depth(header.metres(HeaderField.SOURCE_ELEVATION), header.metres(HeaderField.SOURCE_DEPTH));
    }

    double receiver(TraceHeader header) {
        return depth(header.metres(HeaderField.RECEIVER_ELEVATION), header.metres(HeaderField.RECEIVER_DEPTH));
    }

    /** Why this header's depths cannot be taken as they are, if so. */
    Optional<String> objection(TraceHeader header, double source, double receiver) {
        double height = source < 0 ? -source : -receiver;
        if (height > 0) {
            String advice = stored == Stored.STANDARD
                    ? "If the elevation fields hold depths, set depths = \"elevation-is-depth\". If they are heights on land, set datum to the elevation of the model's top."
                    : "Negative elevations are depths in standard SEG-Y: set depths = \"standard\".";
            return Optional.of(String.format(
                    Locale.ROOT,
                    "its %s lies %s m above z = 0. %s",
                    source < 0 ? "source" : "receiver",
                    (float) height,
                    advice));
        }
        double buried = header.metres(HeaderField.SOURCE_DEPTH);
        if (buried != 0 && datum == 0 && source == 2 * buried) {
            return Optional.of(String.format(
                    Locale.ROOT,
                    "its source's depth and elevation both give %s m, which may be one depth written twice. If so, set the header byte of source_elevation to 0.",
                    (float) buried));
        }
        return Optional.empty();
    }

    private double depth(double elevation, double buried) {
        return switch (stored) {
            case STANDARD -> datum - elevation + buried;
            case ELEVATION_IS_DEPTH -> elevation + buried;
            case IGNORE -> 0;
        };
    }
}
