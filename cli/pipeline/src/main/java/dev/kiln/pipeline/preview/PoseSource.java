package dev.kiln.pipeline.preview;

import dev.kiln.Internal;
import dev.kiln.pipeline.play.Playlist;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Skin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rig's poses over time: those of one animation, or of several mixed. */
@Internal
public interface PoseSource {
    /** Gives poses, for one thread. Asking in order of time is fastest. */
    interface Playback {
        /** The pose changes on the next call. */
        Pose at(double seconds);
    }

    /** What is played, in words for a message. */
    String title();

    /** In seconds. */
    double duration();

    /** The rate of a source that shows whole frames only; 0 if time is continuous. */
    double frameRate();

    Playback start();

    /** Animations in turn, crossfaded and layered. */
    record Mixed(Playlist playlist) implements PoseSource {
        @Override
        public String title() {
            return playlist.name();
        }

        @Override
        public double duration() {
            return playlist.duration();
        }

        @Override
        public double frameRate() {
            return 0;
        }

        /** The playlist starts again when it is asked for an earlier time. */
        @Override
        public Playback start() {
            return playlist::at;
        }
    }

    /** One animation, or with null the setup pose. */
    record Single(
            CompiledRig compiled,
            List<Skin> skins,
            @Nullable Animation animation,
            double warmUpSeconds) implements PoseSource {
        @Override
        public String title() {
            return animation == null ? "the setup pose" : animation.name();
        }

        @Override
        public double duration() {
            return animation == null ? 0 : animation.duration();
        }

        @Override
        public double frameRate() {
            return animation == null ? 0 : animation.frameRate();
        }

        @Override
        public Playback start() {
            Sampler sampler = new Sampler(compiled, skins, warmUpSeconds);
            return seconds -> sampler.at(animation, seconds);
        }
    }
}
