package natgrad.kernels;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** The memory of this machine or container. */
public final class HostMemory {
    /** The rest is for the system and for other programs. */
    private static final double SHARE = 0.8;

    private HostMemory() {}

    /** The bytes that a job may take. It depends on the total, not on what is free, so that plans repeat. */
    public static long forJob() {
        return (long) (SHARE
                * ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                        .getTotalMemorySize());
    }
}
