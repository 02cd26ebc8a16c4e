package natgrad.seismic.data;

import natgrad.seismic.Gate;
import natgrad.seismic.Gathers;
import natgrad.seismic.Survey;

/** A survey's observed gathers, with what is known of each trace besides its samples. */
public interface Traces extends Gathers {
    /** The number by which the user knows a shot. */
    default long number(int shot) {
        return shot + 1L;
    }

    /** Where a trace lies in its file, from 0. */
    long index(int shot, int receiver);

    /** How many traces the file holds, used or not. */
    long count();

    /** Open for the times that were recorded. */
    default Gate recorded(int shot, int receiver) {
        return Gate.OPEN;
    }

    /** When the mute that a trace's header states ends, in seconds after the shot. It is 0 where none is stated. */
    default double muteEnd(int shot, int receiver) {
        return 0;
    }

    /** Gathers that stand for an array of [shot, receiver, time], with room for the largest spread. */
    static Traces of(Survey survey, Gathers gathers) {
        int width = survey.mostReceivers();
        return new Traces() {
            @Override
            public float[] gather(int shot) {
                return gathers.gather(shot);
            }

            @Override
            public long index(int shot, int receiver) {
                return (long) shot * width + receiver;
            }

            @Override
            public long count() {
                return (long) survey.shots().size() * width;
            }
        };
    }
}
