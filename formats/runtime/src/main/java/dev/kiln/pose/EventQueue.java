package dev.kiln.pose;

import dev.kiln.rig.Event;
import java.util.ArrayList;
import java.util.List;

/** Holds a player's events until the update is done, so that the listener may use the player. */
final class EventQueue {
    enum Kind {
        START,
        COMPLETE,
        END
    }

    private final List<Playback> sources = new ArrayList<>();
    /** A {@link Kind} or an {@link Event}. */
    private final List<Object> subjects = new ArrayList<>();

    void add(Playback source, Object subject) {
        if (!source.isFadeOut()) {
            sources.add(source);
            subjects.add(subject);
        }
    }

    void dispatch(Player.Listener listener) {
        try {
            for (int i = 0; i < sources.size(); i++) {
                Playback source = sources.get(i);
                Object subject = subjects.get(i);
                if (subject instanceof Event event) {
                    listener.event(source, event);
                } else if (subject == Kind.START) {
                    listener.start(source);
                } else if (subject == Kind.COMPLETE) {
                    listener.complete(source);
                } else {
                    listener.end(source);
                }
            }
        } finally {
            sources.clear();
            subjects.clear();
        }
    }
}
