package natgrad.bench;

import java.nio.file.Path;
import java.util.Map;
import natgrad.core.problem.Problem;
import natgrad.seismic.Survey;
import natgrad.seismic.io.AtomicFile;
import natgrad.seismic.io.NdArray;
import natgrad.seismic.io.Npy;
import natgrad.seismic.wave.Numerics;
import natgrad.seismic.wave.WaveSolver;
import tools.jackson.databind.json.JsonMapper;

/** Writes each work into a folder for the peers' driver, and our traces for the reference's shot. */
public final class Export {
    private Export() {}

    public static void main(String[] arguments) {
        Path folder = Path.of(arguments[0]);
        for (Work work : Work.values()) {
            Survey survey = work.survey();
            Npy.write(folder.resolve(work + ".npy"), work.model());
            Map<String, Object> description = Map.of(
                    "spacing", work.domain().depth().spacing(),
                    "sources", survey.allSources().positions(),
                    "receivers", survey.shots().getFirst().receivers().positions(),
                    "wavelet", survey.wavelet().samples(),
                    "wavelet_interval", survey.wavelet().interval(),
                    "peak_frequency", survey.wavelet().peakFrequency(),
                    "duration", survey.time().last(),
                    "samples", survey.time().size());
            AtomicFile.writeString(folder.resolve(work + ".json"), new JsonMapper().writeValueAsString(description));
        }
        try (WaveSolver solver = Work.SINGLE.solver("cpu", Numerics.AUTOMATIC, Problem.Need.LOSS)) {
            float[] traces = solver.in(Work.SINGLE.velocity()).model().getFirst();
            int samples = Work.SINGLE.survey().time().size();
            Npy.write(folder.resolve("traces.npy"), new NdArray(new int[] {traces.length / samples, samples}, traces));
        }
    }
}
