package natgrad.seismic.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import natgrad.kernels.Backend;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How TornadoVM starts on machines unlike this one. Each test has a JVM of its own. */
class TornadoStartTest {
    @TempDir
    private Path folder;

    /** Prints the advice, and checks TornadoVM's first device if there is one. */
    public static void main(String[] arguments) {
        System.out.println(Backends.gpuAdvice().orElse(""));
        List<Backend> devices = Backends.all();
        if (devices.size() > 1) {
            new DeviceCheck(false, 8, true, true, false).requireAgreement(devices.get(1));
            System.out.println("The device agrees.");
        }
    }

    @BeforeEach
    void needTheOpenClSdk() {
        assumeTrue(
                ModuleLayer.boot().findModule("tornado.drivers.opencl").isPresent(),
                "TornadoVM's SDK for OpenCL is not installed");
    }

    private String output(Map<String, String> environment, String... flags) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of(flags));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), TornadoStartTest.class.getName()));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(environment);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    @Test
    void withNoDriverTheAdviceIsToInstallOne() throws Exception {
        assertThat(output(Map.of("OCL_ICD_VENDORS", folder.toString())))
                .contains("Install your GPU's OpenCL driver")
                .doesNotContain("ERROR", "sdk install", "agrees", "\tat ");
    }

    @Test
    void aBrokenLibraryIsNamedInTheLoadersWords() throws Exception {
        Files.writeString(folder.resolve("libOpenCL.so.1"), "broken");
        assertThat(output(Map.of("LD_LIBRARY_PATH", folder.toString())))
                .contains("Install your GPU's OpenCL driver", "libOpenCL.so.1: file too short")
                .doesNotContain("sdk install", "agrees", "\tat ");
    }

    /** Past 32 GB of heap the JVM stops compressing pointers, and TornadoVM does not notice. */
    @Test
    void aLargeHeapChangesNoResult() throws Exception {
        assertThat(output(Map.of(), "-Xmx48g", "-Xms64m")).contains("The device agrees.");
    }
}
