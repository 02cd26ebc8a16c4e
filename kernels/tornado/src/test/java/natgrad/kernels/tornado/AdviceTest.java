package natgrad.kernels.tornado;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdviceTest {
    @ParameterizedTest
    @CsvSource({
        "libcuda.so.1: cannot open shared object file, NVIDIA's driver",
        "libnvrtc.so.13: cannot open shared object file, CUDA toolkit",
        "libOpenCL.so.1: cannot open shared object file, OpenCL driver",
        "/lib64/libstdc++.so.6: version `GLIBCXX_3.4.32' not found, newer libstdc++",
        "invalid ELF header, Install its SDK again"
    })
    void eachFailureToLoadHasItsOwnRemedy(String cause, String remedy) {
        assertThat(Driver.explain("/sdk/lib/libtornado-cuda.so: " + cause)).contains(remedy, cause);
    }

    @Test
    void cudaIsAdvisedForOneNvidiaCardUnderOpenCl() {
        String nvidia = "NVIDIA CUDA";
        assertThat(Discovery.advice(Driver.OPENCL, List.of(nvidia, "Intel(R) OpenCL Graphics")))
                .hasValueSatisfying(advice -> assertThat(advice).endsWith("5.2.0-jdk25-cuda"));
        assertThat(Discovery.advice(Driver.OPENCL, List.of(nvidia, nvidia))).isEmpty();
        assertThat(Discovery.advice(Driver.CUDA, List.of(nvidia))).isEmpty();
        assertThat(Discovery.advice(Driver.CUDA, List.of())).contains(Driver.CUDA.noGpu);
    }
}
