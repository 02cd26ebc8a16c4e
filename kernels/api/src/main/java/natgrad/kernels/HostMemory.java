package natgrad.kernels;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** The memory of this machine or container. */
public final class HostMemory {
    /** The rest is for the heap and for other programs. */
    private static final double SHARE = 0.6;

    private HostMemory() {}

    /** The bytes that wavefields may take. It depends on the total, not on what is free, so that plans repeat. */
    public static long forWavefields() {
        return (long) (SHARE
                * ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                        .getTotalMemorySize());
    }
}
