package natgrad.cli.report;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import natgrad.cli.Main;
import natgrad.cli.job.Job;
import natgrad.seismic.calibrate.Calibration;
import natgrad.seismic.calibrate.Fit;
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
        summary.put("held_out", heldOut(run));
        summary.put("constrained_share", Findings.constrainedShare(job, run));
        summary.put(
                "findings",
                Stream.concat(run.findings().stream(), Findings.fitted(job, run).stream())
                        .toList());
        Map<String, Object> verdict = new LinkedHashMap<>();
        verdict.put("trusted", result.verdict().isTrusted());
        verdict.put("finding", Choices.spelling(result.verdict().finding()));
        verdict.put("judgement", result.verdict().judgement());
        verdict.put("advice", result.verdict().advice());
        summary.put("verdict", verdict);
        // JSON has no NaN, so a figure that is undefined is left out.
        summary.values().removeIf(value -> value instanceof Double figure && !Double.isFinite(figure));
        return summary;
    }

    private static Map<String, Object> heldOut(Run run) {
        Fit.Prediction before = run.result().before().fit().heldOut();
        Fit.Prediction after = run.result().fit().heldOut();
        Map<String, Object> heldOut = new LinkedHashMap<>();
        heldOut.put(
                "shots",
                Arrays.stream(run.result().heldOut())
                        .mapToObj(run.observed().numbers()::get)
                        .toList());
        heldOut.put("misfit_before", (float) before.misfit());
        heldOut.put("misfit_after", (float) after.misfit());
        heldOut.put("unexplained", (float) after.unexplained());
        heldOut.put("near_unexplained", (float) after.nearUnexplained());
        heldOut.put("cycle_skipped_before", (float) before.cycleSkipped());
        heldOut.put("cycle_skipped_after", (float) after.cycleSkipped());
        return heldOut;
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
        Calibration calibration = run.result().after();
        resolved.put("wavelet", calibration.source() == Calibration.Wavelets.GIVEN ? "given" : "estimated");
        if (calibration.source() == Calibration.Wavelets.GIVEN) {
            resolved.put("wavelet_scale", (float) calibration.gains().scale());
        }
        resolved.put("density", Findings.density(job, run));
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
