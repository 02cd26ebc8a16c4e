package natgrad.cli;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import natgrad.cli.job.Job;
import natgrad.core.Axis;
import natgrad.seismic.Shot;
import natgrad.seismic.data.Recording;
import natgrad.seismic.io.Location;
import natgrad.seismic.io.NewHeader;
import natgrad.seismic.io.Npy;
import natgrad.seismic.io.TraceWriter;
import org.jspecify.annotations.Nullable;

/** The files of modelled traces, which take one shot's gather after another. */
final class TraceOutput implements Consumer<float[]>, AutoCloseable {
    private static final List<String> TEXT = List.of("PRESSURE MODELLED BY NATGRAD");

    private final Job job;
    private final int width;
    private final Npy.Writer array;
    private final @Nullable TraceWriter segy;
    private int shot;

    /** SEG-Y is written if it is asked for, or if the job's data are SEG-Y or SU, whose headers it then keeps. */
    TraceOutput(Path folder, Job job, boolean wantsSegy) {
        this.job = job;
        Axis time = job.survey().time();
        Recording recording = job.data().recording();
        Path path = folder.resolve("data.sgy");
        this.width = job.survey().mostReceivers();
        this.segy = recording != null
                ? recording.writer(path)
                : wantsSegy ? TraceWriter.create(path, time.size(), time.spacing(), TEXT) : null;
        this.array = Npy.create(folder.resolve("data.npy"), job.survey().shots().size(), width, time.size());
    }

    @Override
    public void accept(float[] gather) {
        array.append(Arrays.copyOf(gather, width * job.survey().time().size()));
        Recording recording = job.data().recording();
        if (segy != null && recording != null) {
            recording.write(segy, shot, gather);
        } else if (segy != null) {
            writeWithNewHeaders(segy, gather);
        }
        if (++shot == job.survey().shots().size() && segy != null) {
            segy.commit();
        }
    }

    private void writeWithNewHeaders(TraceWriter writer, float[] gather) {
        Shot fired = job.survey().shots().get(shot);
        Location source = onMap(fired.sources().position(0));
        for (int i = 0; i < fired.receivers().size(); i++) {
            writer.append(
                    NewHeader.recorded(
                            shot + 1, i + 1, source, onMap(fired.receivers().position(i)), 0),
                    gather,
                    i * job.survey().time().size());
        }
    }

    private Location onMap(double[] position) {
        return job.layout().line().at(position);
    }

    @Override
    public void close() {
        try (segy) {
            array.close();
        }
    }
}
