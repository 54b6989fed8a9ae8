package dev.kiln.laya.keys;

import dev.kiln.Internal;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The local transform of one bone, given frame by frame, as timelines of a rig. */
@Internal
public final class BoneKeys {
    /** Keys multiply the setup scale, so a setup scale this near zero could not be keyed away from. */
    private static final double LEAST_SETUP_SCALE = 1e-3;

    private final ChannelKeys x;
    private final ChannelKeys y;
    private final ChannelKeys rotation;
    private final ChannelKeys scaleX;
    private final ChannelKeys scaleY;
    private final ChannelKeys shearX;
    private final ChannelKeys shearY;

    public BoneKeys(WorkBudget budget) {
        x = new ChannelKeys(budget, ChannelKeys.COARSE);
        y = new ChannelKeys(budget, ChannelKeys.COARSE);
        rotation = new ChannelKeys(budget, ChannelKeys.COARSE);
        scaleX = new ChannelKeys(budget, ChannelKeys.FINE);
        scaleY = new ChannelKeys(budget, ChannelKeys.FINE);
        shearX = new ChannelKeys(budget, ChannelKeys.COARSE);
        shearY = new ChannelKeys(budget, ChannelKeys.COARSE);
    }

    public void add(LocalTransform local) {
        x.add(local.x());
        y.add(local.y());
        rotation.add(local.rotation());
        scaleX.add(local.scaleX());
        scaleY.add(local.scaleY());
        shearX.add(local.shearX());
        shearY.add(local.shearY());
    }

    /** Frame 0, fit to be a setup pose. */
    public Bone.Local asSetup() {
        return asSetup(new LocalTransform(
                x.first(),
                y.first(),
                rotation.first(),
                scaleX.first(),
                scaleY.first(),
                shearX.first(),
                shearY.first()));
    }

    /** The placement, with 1 for a scale that keys could not multiply. */
    public static Bone.Local asSetup(LocalTransform local) {
        return new Bone.Local(
                (float) local.x() + 0f,
                (float) local.y() + 0f,
                (float) local.rotation() + 0f,
                Math.abs(local.scaleX()) < LEAST_SETUP_SCALE ? 1 : (float) local.scaleX(),
                Math.abs(local.scaleY()) < LEAST_SETUP_SCALE ? 1 : (float) local.scaleY(),
                (float) local.shearX() + 0f,
                (float) local.shearY() + 0f);
    }

    /** Adds a timeline for each part that ever leaves the setup pose. */
    public void addTo(List<Timeline> timelines, int bone, Bone.Local setup, float rate) {
        addOne(timelines, Property.ROTATE, bone, added(rotation, setup.rotation(), rate));
        addPair(
                timelines,
                List.of(Property.TRANSLATE, Property.TRANSLATE_X, Property.TRANSLATE_Y),
                bone,
                added(x, setup.x(), rate),
                added(y, setup.y(), rate));
        addPair(
                timelines,
                List.of(Property.SCALE, Property.SCALE_X, Property.SCALE_Y),
                bone,
                scaleX.keys(setup.scaleX(), rate, value -> value / setup.scaleX()),
                scaleY.keys(setup.scaleY(), rate, value -> value / setup.scaleY()));
        addPair(
                timelines,
                List.of(Property.SHEAR, Property.SHEAR_X, Property.SHEAR_Y),
                bone,
                added(shearX, setup.shearX(), rate),
                added(shearY, setup.shearY(), rate));
    }

    private static List<Key> added(ChannelKeys channel, float setup, float rate) {
        return channel.keys(setup, rate, value -> value - setup);
    }

    private static void addOne(List<Timeline> timelines, Property property, int bone, List<Key> keys) {
        if (!keys.isEmpty()) {
            timelines.add(new Timeline.Values(property, bone, keys));
        }
    }

    /** One timeline where both axes have their keys on the same frames, else one for each. */
    private static void addPair(
            List<Timeline> timelines, List<Property> bothXAndY, int bone, List<Key> ofX, List<Key> ofY) {
        boolean inStep = ofX.size() == ofY.size()
                && IntStream.range(0, ofX.size())
                        .allMatch(i -> ofX.get(i).seconds() == ofY.get(i).seconds()
                                && ofX.get(i).toNext().equals(ofY.get(i).toNext()));
        if (!inStep) {
            addOne(timelines, bothXAndY.get(1), bone, ofX);
            addOne(timelines, bothXAndY.get(2), bone, ofY);
            return;
        }
        List<Key> keys = new ArrayList<>();
        for (int i = 0; i < ofX.size(); i++) {
            Key key = ofX.get(i);
            Floats values = Floats.of(key.values().get(0), ofY.get(i).values().get(0));
            keys.add(new Key(key.seconds(), values, key.toNext()));
        }
        addOne(timelines, bothXAndY.get(0), bone, keys);
    }
}
