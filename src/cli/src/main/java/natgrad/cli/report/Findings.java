package natgrad.cli.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import natgrad.cli.job.Job;
import natgrad.seismic.calibrate.Calibration;
import natgrad.seismic.data.DataQuality;
import natgrad.seismic.data.Observations;
import natgrad.seismic.invert.Inversion;

/** What was noticed in a job's data and what was done about it, in the words that plan, console and report share. */
public final class Findings {
    private Findings() {}

    /** What reading recorded data shows. */
    public static List<String> inData(Observations observed, DataQuality quality) {
        List<String> found = new ArrayList<>();
        if (observed.muted() > 0) {
            found.add(Report.format(
                    "%,d traces were already muted. Modelled traces get the same mute.", observed.muted()));
        }
        if (observed.clipped() > 0) {
            found.add(Report.format(
                    "%,d traces are clipped. Each is used only after its last clipped sample.", observed.clipped()));
        }
        if (quality.hasSwell()) {
            found.add(Report.format(
                    "%.0f%% of the traces have strong low-frequency noise, such as swell. Noisy traces and frequencies get less weight.",
                    100 * quality.swell()));
        }
        if (quality.lacksLowFrequencies()) {
            found.add(Report.format(
                    "The data have little below %.2g Hz, so the start must be good. Empty bands are left out, and a wavelet that has them is fitted anew.",
                    quality.lowest()));
        }
        return found;
    }

    /** What the calibration in the result fitted. */
    static List<String> fitted(Job job, Run run) {
        Calibration calibration = run.result().after();
        List<String> found = new ArrayList<>();
        if (calibration.source() == Calibration.Wavelets.PER_SHOT) {
            found.add("The shots' wavelets differ, so each was fitted by itself.");
        } else if (calibration.source() == Calibration.Wavelets.ESTIMATED
                && !run.options().estimatesWavelet()) {
            found.add("The job's wavelet does not match the data, so another was estimated.");
        } else if (calibration.source() == Calibration.Wavelets.GIVEN
                && calibration.gains().scale() != 1) {
            found.add(Report.format(
                    "The job's wavelet was multiplied by %.4g to match the data.",
                    calibration.gains().scale()));
        }
        if (calibration.gains().varyByShot()) {
            found.add("The shots' strengths differ, so each has a gain.");
        }
        if (calibration.gains().varyByReceiver()) {
            found.add("The receivers' gains differ, so each was fitted.");
        }
        if (job.densityLaw() != null && run.options().isCalibrating()) {
            found.add(
                    density(job, run).equals("gardner")
                            ? "Gardner's density explains the data better than a constant one, and was used."
                            : "Constant density explains the data at least as well as Gardner's, and was used.");
        }
        return found;
    }

    /** Where the result's density came from. */
    static String density(Job job, Run run) {
        return job.domain().density().length > 0
                ? "given"
                : run.result().after().domain().density().length > 0 ? "gardner" : "constant";
    }

    /** The console's last lines. */
    public static List<String> closing(Job job, Run run) {
        Inversion.Result result = run.result();
        List<String> lines = new ArrayList<>(fitted(job, run));
        lines.add(Report.format(
                "The misfit of the %s shots went from %.3g%% to %.3g%%.",
                result.heldOut().length > 0 ? "held-out" : "fitted",
                100 * result.before().fit().heldOut().misfit(),
                100 * result.fit().heldOut().misfit()));
        lines.add("Verdict: " + result.verdict().judgement());
        lines.add("Next: " + result.verdict().advice());
        return lines;
    }

    /** The share of the nodes that may change which the survey constrains, or NaN if that was not measured. */
    static double constrainedShare(Job job, Run run) {
        double[] seen = run.result().illumination();
        return IntStream.range(0, seen.length)
                .filter(node -> !job.bounds().isFixed(node))
                .mapToDouble(node -> seen[node] >= Inversion.Result.CONSTRAINED ? 1 : 0)
                .average()
                .orElse(Double.NaN);
    }
}
