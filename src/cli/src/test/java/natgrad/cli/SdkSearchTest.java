package natgrad.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's search for TornadoVM, among SDKs that are only empty files with the right names. */
class SdkSearchTest {
    private static final String VERSION = "5.2.0-jdk25";

    @TempDir
    private Path sdkman;

    private Path sdk(String name) {
        return sdkman.resolve("candidates/tornadovm").resolve(name);
    }

    private void install(String version, String build, String... drivers) throws IOException {
        Path jars = Files.createDirectories(sdk(version + "-" + build).resolve("share/java/tornado"));
        for (String driver : drivers) {
            Files.createFile(jars.resolve("tornado-drivers-" + driver + "-" + version + ".jar"));
        }
        Files.deleteIfExists(sdk("current"));
        Files.createSymbolicLink(sdk("current"), sdk(version + "-" + build));
    }

    /** Any program that the system can load will do for a library that finds all it needs. */
    private void makeCudaLoad(String build) throws IOException {
        Path lib = Files.createDirectories(sdk(VERSION + "-" + build).resolve("lib"));
        Files.copy(Path.of("/bin/sh").toRealPath(), lib.resolve("libtornado-cuda.so"));
    }

    private String flags(Path home) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(
                        "bash", "-euc", ". ./tornado.sh; . ./run.sh; set_run_flags any; echo \"${flags[@]}\"")
                .directory(Path.of("../../.launcher").toFile())
                .redirectErrorStream(true);
        builder.environment().put("SDKMAN_DIR", sdkman.toString());
        builder.environment().put("TORNADOVM_HOME", home.toString());
        builder.environment().merge("PATH", sdkman.toString(), (path, first) -> first + ":" + path);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    @Test
    void theRightVersionIsFoundThoughAnotherIsTheDefault() throws Exception {
        install(VERSION, "opencl", "opencl");
        install("6.0.0-jdk25", "opencl", "opencl");
        assertThat(flags(sdk("current"))).contains(VERSION + "-opencl/lib").doesNotContain("6.0.0", "noSdk");
    }

    @Test
    void withoutItTheMessageNamesWhatWasFoundAndTheBuildForAnNvidiaCard() throws Exception {
        install("6.0.0-jdk25", "opencl", "opencl");
        install(VERSION, "spirv", "spirv");
        assertThat(Files.createFile(sdkman.resolve("nvidia-smi")).toFile().setExecutable(true))
                .isTrue();
        assertThat(flags(sdk("current")))
                .contains(
                        "Found " + VERSION + "-spirv, 6.0.0-jdk25-opencl.",
                        "sdk install tornadovm " + VERSION + "-cuda")
                .doesNotContain("--module-path");
    }

    @Test
    void aFullSdkStartsWithOneDriverWhichIsCudaIfThatLoads() throws Exception {
        install(VERSION, "full", "opencl", "ptx", "spirv", "cuda");
        assertThat(flags(sdk("current"))).contains("drivers-opencl").doesNotContain("drivers-cuda", "-ptx", "-spirv");
        makeCudaLoad("full");
        assertThat(flags(sdk("current"))).contains("drivers-cuda").doesNotContain("drivers-opencl", "-ptx", "-spirv");
    }

    @Test
    void anSdkThatTheUserNamesIsTheOnlyOneTried() throws Exception {
        for (String build : List.of("opencl", "cuda")) {
            install(VERSION, build, build);
        }
        makeCudaLoad("cuda");
        assertThat(flags(sdk(VERSION + "-opencl"))).contains("drivers-opencl").doesNotContain("drivers-cuda");
        assertThat(flags(sdk("missing"))).contains("TORNADOVM_HOME is " + sdk("missing"));
    }
}
