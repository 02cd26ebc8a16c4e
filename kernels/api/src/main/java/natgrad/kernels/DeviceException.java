package natgrad.kernels;

import org.jspecify.annotations.Nullable;

/** A device or its driver has failed. The message says how, in words for the user. */
public final class DeviceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public DeviceException(String message) {
        this(message, null);
    }

    public DeviceException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
