package natgrad.seismic.cluster;

import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import natgrad.seismic.Survey;

/** Hands a survey's gathers to a consumer in order, as the ranks make them. It holds one at a time. */
public final class Relay {
    private final Survey survey;
    private final Ranks ranks;
    private final Consumer<float[]> consumer;
    private int next;

    public Relay(Survey survey, Ranks ranks, Consumer<float[]> consumer) {
        this.survey = survey;
        this.ranks = ranks;
        this.consumer = consumer;
    }

    /** Takes the gather of this rank's next shot. */
    public void pass(float[] gather) {
        takeOthers();
        handOn(gather);
    }

    /** Takes the gathers that follow this rank's last. */
    public void finish() {
        takeOthers();
    }

    private void takeOthers() {
        while (next < survey.shots().size() && !ranks.owns(next)) {
            handOn(new float[survey.gatherSize(survey.shots().get(next))]);
        }
    }

    private void handOn(float[] gather) {
        ranks.broadcast(ranks.owner(next++), MemorySegment.ofArray(gather));
        consumer.accept(gather);
    }
}
