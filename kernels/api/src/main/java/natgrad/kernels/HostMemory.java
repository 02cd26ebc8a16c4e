package natgrad.kernels;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** The memory of this machine or container. */
public final class HostMemory {
    /** The system property that says how many processes of one job share the machine. */
    public static final String SHARERS = "natgrad.sharers";

    /** The rest is for the system and for other programs. */
    private static final double SHARE = 0.8;

    private HostMemory() {}

    /** The bytes that a job takes unless told otherwise. They depend on the total, not on what is free, so that plans repeat. */
    public static long forJob() {
        return (long) (SHARE * total()) / Integer.getInteger(SHARERS, 1);
    }

    public static long total() {
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    }
}
