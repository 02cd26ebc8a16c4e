package natgrad.kernels.tornado;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The two backends of TornadoVM that Natgrad can use. The launcher starts a JVM with one of them. */
enum Driver {
    CUDA(
            "The CUDA driver finds no GPU. Check that nvidia-smi lists one, and that CUDA_VISIBLE_DEVICES does not hide it."),
    OPENCL("No OpenCL driver offers a GPU. Install your GPU's OpenCL driver, and check that clinfo lists the GPU.");

    /** What to say if the driver loads, but has no GPU. */
    final String noGpu;

    Driver(String noGpu) {
        this.noGpu = noGpu;
    }

    /** The one that this JVM was started with. */
    static Optional<Driver> present() {
        return Arrays.stream(values())
                .filter(driver -> ModuleLayer.boot()
                        .findModule("tornado.drivers." + driver.key())
                        .isPresent())
                .findFirst();
    }

    private String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Loads TornadoVM's native library, or says why not. TornadoVM would do so too, but discards the loader's message. */
    @SuppressWarnings("restricted")
    Optional<String> load() {
        try {
            System.loadLibrary("tornado-" + key());
            return Optional.empty();
        } catch (UnsatisfiedLinkError e) {
            return Optional.of(explain(String.valueOf(e.getMessage())));
        }
    }

    static String explain(String loaderMessage) {
        String remedy;
        if (loaderMessage.contains("GLIBC")) {
            remedy =
                    "TornadoVM's SDK needs a newer C++ runtime than this system's. Put a newer libstdc++ on LD_LIBRARY_PATH.";
        } else if (loaderMessage.contains("libOpenCL")) {
            remedy = "OpenCL is not installed. Install your GPU's OpenCL driver.";
        } else if (loaderMessage.contains("libcuda.")) {
            remedy = "NVIDIA's driver is not installed. Install it, and check that nvidia-smi lists the GPU.";
        } else if (loaderMessage.contains("libnvrtc")) {
            remedy =
                    "CUDA's compiler library NVRTC is missing. Install the CUDA toolkit, and put its lib64 on LD_LIBRARY_PATH.";
        } else {
            remedy = "TornadoVM's native library does not load. Install its SDK again.";
        }
        return remedy + " The loader said: " + loaderMessage;
    }
}
