package natgrad.cli.report;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import natgrad.cli.Main;
import natgrad.cli.job.Job;
import natgrad.seismic.cluster.World;
import natgrad.seismic.engine.Numerics;
import natgrad.seismic.engine.Plan;
import natgrad.seismic.invert.Inversion;
import natgrad.seismic.io.Choices;

/** The figures and settings of a run, as summary.json holds them. */
final class Summary {
    /** Raised whenever a key or column changes its meaning or goes away. */
    private static final int FORMAT_VERSION = 1;

    private Summary() {}

    static Map<String, Object> of(Job job, Run run) {
        Inversion.Result result = run.result();
        Map<String, Object> summary = new LinkedHashMap<>();
        summary.put("format_version", FORMAT_VERSION);
        summary.putAll(resolved(job, run));
        summary.put("iterations", result.iterations());
        summary.put("solves", (float) result.solves());
        summary.put("seconds", (float) result.seconds());
        summary.put("stop_reason", Choices.spelling(result.reason()));
        summary.put("misfit", result.misfit());
        if (run.score() != null) {
            summary.put("model_error", run.score().modelError());
            summary.put("ssim", run.score().ssim());
        }
        summary.put("plan", plan(result.plan()));
        summary.put("settings", job.provenance().settings());
        summary.put("sha256", job.provenance().hashes());
        summary.put("shots", run.observed().numbers());
        summary.put(
                "misfit_by_shot",
                Arrays.stream(result.fit().byShot())
                        .mapToObj(misfit -> Double.isFinite(misfit) ? (Object) (float) misfit : null)
                        .toList());
        summary.put(
                "unflagged_dead_traces",
                run.observed().dead().stream().map(index -> index + 1).toList());
        // JSON has no NaN, so a figure that is undefined is left out.
        summary.values().removeIf(value -> value instanceof Double figure && !Double.isFinite(figure));
        return summary;
    }

    /** What the run used, whether the job gave it or not. */
    static Map<String, Object> resolved(Job job, Run run) {
        Map<String, Object> resolved = new LinkedHashMap<>();
        resolved.put("version", Main.version());
        resolved.put("device", run.result().plan().backend().id());
        resolved.put("ranks", World.ranks().size());
        resolved.put("method", Choices.spelling(run.options().method()));
        resolved.put("seed", run.options().seed());
        resolved.put("traces", run.observed().traces());
        resolved.put("wavelet", run.options().estimatesWavelet() ? "estimated" : "given");
        if (Double.isFinite(job.data().bandPass().high())) {
            resolved.put("high_cut_hz", (float) job.data().bandPass().high());
        }
        resolved.put(
                "bands_hz",
                run.history().stream().map(row -> (float) row.band()).distinct().toList());
        return resolved;
    }

    static Map<String, Object> plan(Plan plan) {
        Numerics numerics = plan.numerics();
        return new TreeMap<>(Map.of(
                "order",
                numerics.order(),
                "time_step",
                numerics.timeStep(),
                "stride",
                numerics.stride(),
                "batch",
                numerics.batch(),
                "steps",
                plan.steps(),
                "compressed",
                plan.memory().compressed(),
                "replays",
                (float) plan.memory().replays()));
    }
}
