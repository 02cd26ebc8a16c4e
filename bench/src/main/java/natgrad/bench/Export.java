package natgrad.bench;

import java.nio.file.Path;
import java.util.Map;
import natgrad.core.problem.Problem;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;
import natgrad.seismic.Survey;
import natgrad.seismic.engine.Numerics;
import natgrad.seismic.engine.WaveSolver;
import natgrad.seismic.io.AtomicFile;
import natgrad.seismic.io.NdArray;
import natgrad.seismic.io.Npy;
import tools.jackson.databind.json.JsonMapper;

/** Writes each work into a folder for the peers' driver, and our traces for the reference's shot. */
public final class Export {
    private Export() {}

    public static void main(String[] arguments) {
        Path folder = Path.of(arguments[0]);
        for (Work work : Work.values()) {
            write(folder, work.name(), work.domain(), work.survey(), work.velocity());
        }
        try (WaveSolver solver = Work.SINGLE.solver("cpu", Numerics.AUTOMATIC, Problem.Need.LOSS)) {
            float[] traces = solver.in(Work.SINGLE.velocity()).model().getFirst();
            int samples = Work.SINGLE.survey().time().size();
            Npy.write(folder.resolve("traces.npy"), new NdArray(new int[] {traces.length / samples, samples}, traces));
        }
    }

    static void write(Path folder, String name, Domain domain, Survey survey, double[] velocity) {
        Npy.write(folder.resolve(name + ".npy"), new NdArray(Work.shape(domain), Floats.narrow(velocity, 1)));
        Map<String, Object> description = Map.of(
                "spacing", domain.depth().spacing(),
                "sources", survey.allSources().positions(),
                "receivers", survey.shots().getFirst().receivers().positions(),
                "wavelet", survey.wavelet().samples(),
                "wavelet_interval", survey.wavelet().interval(),
                "peak_frequency", survey.wavelet().peakFrequency(),
                "duration", survey.time().last(),
                "samples", survey.time().size());
        AtomicFile.writeString(folder.resolve(name + ".json"), new JsonMapper().writeValueAsString(description));
    }
}
