package dev.kiln.cli.thumbnail;

import dev.kiln.asset.Asset;
import dev.kiln.cli.batch.Job;
import dev.kiln.cli.play.Outfit;
import dev.kiln.cli.render.Export;
import dev.kiln.cli.render.Framing;
import dev.kiln.cli.render.Moment;
import dev.kiln.cli.render.Pacing;
import dev.kiln.cli.render.Performance;
import dev.kiln.cli.render.Reel;
import dev.kiln.cli.render.Shot;
import dev.kiln.cli.render.Subject;
import dev.kiln.image.Pixels;
import dev.kiln.renderer.Bounds;
import dev.kiln.renderer.Camera;
import dev.kiln.renderer.Renderer;
import dev.kiln.renderer.movie.QuickPng;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Draws one asset's thumbnail, and its moving preview if that is wanted. */
final class Portrait {
    private static final double LONGEST_PREVIEW_SECONDS = 10;

    private final Recipe recipe;
    private final Subject subject;
    private final Moment moment;

    private Portrait(Recipe recipe, Subject subject) {
        this.recipe = recipe;
        this.subject = subject;
        this.moment = chooseMoment(recipe, subject);
    }

    /**
     * The files' contents, the still first.
     *
     * @param facts gains what was chosen to be shown
     */
    static List<byte[]> draw(Job job, Asset asset, Recipe recipe, Renderer renderer, Map<String, String> facts) {
        List<Skin> named = recipe.skins().stream()
                .flatMap(name -> asset.rig().skin(name).stream())
                .toList();
        List<Skin> skins = named.isEmpty() ? Outfit.fullest(asset.rig()) : named;
        try (Subject subject = new Subject(asset, skins, recipe.style(), renderer)) {
            Portrait portrait = new Portrait(recipe, subject);
            if (portrait.moment.animation() != null || !skins.isEmpty()) {
                facts.put("Shown", portrait.moment + subject.describeSkins());
            }
            return recipe.preview() != null && moves(asset.rig())
                    ? List.of(portrait.still(job), portrait.preview(job, recipe.preview()))
                    : List.of(portrait.still(job));
        }
    }

    static boolean moves(Rig rig) {
        return rig.animations().stream().anyMatch(animation -> animation.duration() > 0);
    }

    private static Moment chooseMoment(Recipe recipe, Subject subject) {
        Optional<Animation> named =
                Optional.ofNullable(recipe.animation()).flatMap(subject.asset().rig()::animation);
        Moment best = named.map(it -> Moment.bestOf(it, subject))
                .orElseGet(() -> recipe.seconds() == null ? Moment.showing(subject) : Moment.inMotion(subject));
        return recipe.seconds() == null ? best : new Moment(best.animation(), recipe.seconds());
    }

    private byte[] still(Job job) {
        Shot shot = subject.shot(subject.playing(moment.animation()).start().at(moment.seconds()));
        Camera camera = recipe.framing().around(subject.visibleIn(shot), subject.location());
        Pixels picture = subject.draw(shot, camera);
        if (subject.isBlank(picture)) {
            subject.warnOfBlank(job.diagnostics());
        }
        return QuickPng.encode(picture);
    }

    private byte[] preview(Job job, Export export) {
        Moment moving = moment.animation() != null ? moment : Moment.inMotion(subject);
        Performance performance = subject.playing(moving.animation());
        Pacing pacing = export.adapt(recipe.pacing(), performance, subject.location(), job.diagnostics());
        double fps = pacing.fpsFor(performance);
        double[] times = Arrays.stream(pacing.times(performance, subject.location()))
                .limit((long) Math.ceil(LONGEST_PREVIEW_SECONDS * fps))
                .toArray();
        Bounds visible = subject.extend(Bounds.EMPTY, performance, times);
        Camera camera = recipe.framing().around(visible, subject.location());
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try {
            Reel reel = new Reel(subject, new Framing.Take(performance, times), camera);
            export.writeMovie(job, reel, fps, subject.asset().file(), file);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write a moving preview: " + e.getMessage(), e);
        }
        return file.toByteArray();
    }
}
