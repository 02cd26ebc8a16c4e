package natgrad.seismic.data;

import java.util.Arrays;
import org.jtransforms.fft.DoubleFFT_1D;

/** Multiplies the spectrum of each trace by a complex response. The mean and the Nyquist frequency are dropped. */
public final class FrequencyResponse {
    private final double[] response;
    private final DoubleFFT_1D fft;

    /** Entries 2k and 2k + 1 are the real and imaginary parts at frequency k. Traces are padded to the array's length. */
    public FrequencyResponse(double[] response) {
        this.response = response;
        this.fft = new DoubleFFT_1D(response.length);
    }

    public float[] apply(float[] gather, int samples) {
        float[] result = new float[gather.length];
        double[] x = new double[response.length];
        for (int start = 0; start < gather.length; start += samples) {
            Arrays.fill(x, 0);
            for (int i = 0; i < samples; i++) {
                x[i] = gather[start + i];
            }
            fft.realForward(x);
            x[0] = 0;
            x[1] = 0;
            for (int k = 2; k < x.length; k += 2) {
                double real = x[k] * response[k] - x[k + 1] * response[k + 1];
                x[k + 1] = x[k] * response[k + 1] + x[k + 1] * response[k];
                x[k] = real;
            }
            fft.realInverse(x, true);
            for (int i = 0; i < samples; i++) {
                result[start + i] = (float) x[i];
            }
        }
        return result;
    }
}
