package natgrad.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import org.jtransforms.fft.FloatFFT_1D;
import org.junit.jupiter.api.Test;

class FftThreadsTest {
    private static long pooledThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("pool-"))
                .count();
    }

    @Test
    void aLongFftInALoopStartsNoThreadsOfItsOwn() {
        long before = pooledThreads();
        WorkerPool.forEach(4, _ -> new FloatFFT_1D(1 << 16).complexForward(new float[1 << 17]));
        assertThat(pooledThreads()).isLessThanOrEqualTo(before);
    }
}
