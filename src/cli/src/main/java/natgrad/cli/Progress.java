package natgrad.cli;

import java.io.PrintWriter;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import natgrad.seismic.cluster.World;

/** A progress bar. Without a terminal it prints a whole line now and then, which suits a log. */
public final class Progress implements AutoCloseable {
    /** The launcher sets this where standard error is a terminal, which Java cannot tell. */
    private static final boolean TERMINAL = Boolean.getBoolean("natgrad.terminal");

    private static final int WIDTH = 79;

    private final PrintWriter err;
    private final ProgressBar bar;

    /** The bar draws its first and last states more than once, so a log gets each percentage only once. */
    private String logged = "";

    public Progress(Console console, String task, double total) {
        this.err = console.err();
        this.bar = new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax((long) Math.ceil(total))
                .setStyle(ProgressBarStyle.ASCII)
                .hideEta()
                .setUpdateIntervalMillis(TERMINAL ? 200 : 5000)
                .setConsumer(new DelegatingProgressBarConsumer(this::show, WIDTH))
                .build();
    }

    private synchronized void show(String line) {
        String percentage = line.substring(0, line.indexOf('%') + 1);
        if (TERMINAL || !percentage.equals(logged)) {
            logged = percentage;
            err.print(TERMINAL ? "\r" + line : line + "\n");
            err.flush();
        }
    }

    /** Takes this rank's shots so far, which stand for as many on each other rank. */
    void reachShots(int done) {
        reach((double) Math.min(bar.getMax(), (long) done * World.ranks().size()), "shots");
    }

    public void reach(double done, String detail) {
        bar.stepTo(Math.round(done)).setExtraMessage(detail);
    }

    @Override
    public void close() {
        bar.close();
        if (TERMINAL) {
            err.println();
        }
    }
}
