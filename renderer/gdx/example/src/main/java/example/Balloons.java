package example;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.ScreenUtils;
import com.badlogic.gdx.utils.viewport.FitViewport;
import com.badlogic.gdx.utils.viewport.Viewport;
import dev.kiln.pose.Playback;
import dev.kiln.pose.Player;
import dev.kiln.pose.WorldTransform;
import dev.kiln.renderer.gdx.KilnAsset;
import dev.kiln.renderer.gdx.KilnLoader;
import dev.kiln.renderer.gdx.KilnRenderer;
import dev.kiln.rig.Event;
import java.util.ArrayList;
import java.util.List;

/** Cinder pops balloons. The arrow keys walk, the pointer aims and a click fires. */
public final class Balloons extends ApplicationAdapter implements Player.Listener {
    private static final String TITLE = "Arrows walk, a click fires. Popped: ";
    private static final int WIDTH = 1600;
    private static final int HEIGHT = 900;
    private static final int GROUND = 120;
    // In seconds of the animation "aim": the arm is raised, the shot is about to leave, and the recoil is over.
    private static final double RAISED = 0.9;
    private static final double FIRING = 1.15;
    private static final double RECOVERED = 1.45;

    /** A balloon, a shot or a puff of dust. */
    private record Ball(Vector2 place, Vector2 velocity, float radius, Color color) {}

    private final AssetManager assets = new AssetManager();
    private final Viewport viewport = new FitViewport(WIDTH, HEIGHT);
    private final Vector2 pointer = new Vector2();
    private final List<Ball> balloons = new ArrayList<>();
    private final List<Ball> shots = new ArrayList<>();
    private final List<Ball> dust = new ArrayList<>();
    private KilnRenderer renderer;
    private ShapeRenderer shapes;
    private KilnAsset cinder;
    private Player hero;
    private Playback legs;
    private Playback arm;
    private float heroX = 400;
    private float untilBalloon;
    private int popped;

    public static void main(String[] args) {
        Lwjgl3ApplicationConfiguration window = new Lwjgl3ApplicationConfiguration();
        window.setTitle(TITLE + 0);
        window.setWindowedMode(960, 540);
        window.disableAudio(true);
        new Lwjgl3Application(new Balloons(), window);
    }

    @Override
    public void create() {
        KilnLoader.register(assets);
        assets.load("cinder.kiln", KilnAsset.class);
        cinder = assets.finishLoadingAsset("cinder.kiln");
        renderer = new KilnRenderer();
        shapes = new ShapeRenderer();

        hero = cinder.createPlayer();
        hero.setDefaultMix(0.15);
        hero.setListener(this);
        legs = hero.play(0, "idle").loop(true);
        arm = hero.play(1, "aim").startAt(RAISED).speed(0);
    }

    @Override
    public void render() {
        float seconds = Math.min(Gdx.graphics.getDeltaTime(), 0.1f);
        steer(seconds);
        hero.update(seconds);
        moveBalls(seconds);
        draw();
    }

    private void steer(float seconds) {
        int way =
                (Gdx.input.isKeyPressed(Input.Keys.RIGHT) ? 1 : 0) - (Gdx.input.isKeyPressed(Input.Keys.LEFT) ? 1 : 0);
        String gait = way == 0 ? "idle" : "walk";
        if (!legs.animation().name().equals(gait)) {
            legs = hero.play(0, gait).loop(true);
        }
        heroX = MathUtils.clamp(heroX + 220 * way * seconds, 150, WIDTH - 150);
        viewport.unproject(pointer.set(Gdx.input.getX(), Gdx.input.getY()));
        hero.setScale(pointer.x < heroX ? -1 : 1, 1);
        hero.setPosition(heroX, GROUND);
        hero.moveIkTarget("aim", pointer.x, pointer.y);

        if (Gdx.input.justTouched()) {
            arm = hero.play(1, "aim").startAt(FIRING).mix(0.05);
        } else if (arm.time() >= RECOVERED) {
            arm = hero.play(1, "aim").startAt(RAISED).speed(0);
        }
    }

    /** The animations say when a foot lands and when a shot leaves. */
    @Override
    public void event(Playback playback, Event event) {
        if (event.name().equals("fire")) {
            Vector2 from = placeOf(hero.bone("spark"));
            Vector2 velocity = from.cpy().sub(placeOf(hero.bone("far-forearm"))).setLength(1500);
            shots.add(new Ball(from, velocity, 14, Color.GOLD));
        } else if (event.name().equals("footstep")) {
            Vector2 foot = placeOf(hero.bone(event.text() + "-foot"));
            dust.add(new Ball(foot.sub(0, 30), new Vector2(0, 80), 12, Color.TAN));
        }
    }

    private static Vector2 placeOf(WorldTransform bone) {
        return new Vector2((float) bone.x(), (float) bone.y());
    }

    private void moveBalls(float seconds) {
        untilBalloon -= seconds;
        if (untilBalloon < 0) {
            untilBalloon = 0.7f;
            Color color = new Color(Color.WHITE).fromHsv(MathUtils.random(360f), 0.55f, 0.95f);
            balloons.add(new Ball(new Vector2(MathUtils.random(WIDTH), 0), new Vector2(0, 130), 48, color));
        }
        for (List<Ball> balls : List.of(balloons, shots, dust)) {
            balls.forEach(ball -> ball.place.mulAdd(ball.velocity, seconds));
            balls.removeIf(ball -> ball.place.dst(WIDTH / 2f, HEIGHT / 2f) > WIDTH);
        }
        dust.removeIf(puff -> puff.place.y > GROUND + 40);
        for (Ball shot : shots) {
            if (balloons.removeIf(balloon -> balloon.place.dst(shot.place) < balloon.radius + shot.radius)) {
                Gdx.graphics.setTitle(TITLE + ++popped);
                hero.setSkins(popped / 5 % 2 == 0 ? "default" : "cobalt", "sprout");
            }
        }
    }

    private void draw() {
        ScreenUtils.clear(0.13f, 0.15f, 0.24f, 1);
        viewport.apply(true);
        shapes.setProjectionMatrix(viewport.getCamera().combined);
        shapes.begin(ShapeRenderer.ShapeType.Filled);
        shapes.setColor(Color.GRAY);
        balloons.forEach(it -> shapes.rectLine(it.place.x, it.place.y, it.place.x + 6, it.place.y - 130, 2));
        balloons.forEach(this::draw);
        shapes.setColor(0.3f, 0.26f, 0.3f, 1);
        shapes.rect(0, 0, WIDTH, GROUND + 30);
        shapes.end();

        // Shots and dust pass in front of the far limbs, and behind the rest.
        drawHero(null, "far-boot");
        shapes.begin(ShapeRenderer.ShapeType.Filled);
        shots.forEach(this::draw);
        dust.forEach(this::draw);
        shapes.end();
        drawHero("far-boot", null);
    }

    private void drawHero(String afterSlot, String lastSlot) {
        renderer.begin(viewport.getCamera().combined);
        renderer.draw(cinder, hero, afterSlot, lastSlot);
        renderer.end();
    }

    private void draw(Ball ball) {
        shapes.setColor(ball.color);
        shapes.circle(ball.place.x, ball.place.y, ball.radius, 40);
    }

    @Override
    public void resize(int width, int height) {
        viewport.update(width, height, true);
    }

    @Override
    public void dispose() {
        renderer.dispose();
        shapes.dispose();
        assets.dispose();
    }
}
