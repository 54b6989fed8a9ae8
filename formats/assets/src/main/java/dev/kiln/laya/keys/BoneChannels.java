package dev.kiln.laya.keys;

import dev.kiln.Internal;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timeline;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The local transform of one bone through an animation. */
@Internal
public record BoneChannels(
        Channel x, Channel y, Channel rotation, Channel scaleX, Channel scaleY, Channel shearX, Channel shearY) {
    private static final Channel ZERO = Channel.constant(0);
    private static final Channel ONE = Channel.constant(1);

    public static BoneChannels moving(Channel x, Channel y) {
        return new BoneChannels(x, y, ZERO, ONE, ONE, ZERO, ZERO);
    }

    public static BoneChannels scaling(Channel x, Channel y) {
        return new BoneChannels(ZERO, ZERO, ZERO, x, y, ZERO, ZERO);
    }

    public boolean isIdentity() {
        return Stream.of(x, y, rotation, shearX, shearY).allMatch(channel -> channel.staysAt(0))
                && scaleX.staysAt(1)
                && scaleY.staysAt(1);
    }

    /** Its start, fit to be a setup pose. */
    public Bone.Local asSetup() {
        return BoneKeys.asSetup(new LocalTransform(
                x.first(),
                y.first(),
                rotation.first(),
                scaleX.first(),
                scaleY.first(),
                shearX.first(),
                shearY.first()));
    }

    /** Adds a timeline for each part that ever leaves the setup pose. */
    public void addTo(List<Timeline> timelines, int bone, Bone.Local setup) {
        addOne(timelines, Property.ROTATE, bone, added(rotation, setup.rotation()));
        addPair(
                timelines,
                List.of(Property.TRANSLATE, Property.TRANSLATE_X, Property.TRANSLATE_Y),
                bone,
                added(x, setup.x()),
                added(y, setup.y()));
        addPair(
                timelines,
                List.of(Property.SCALE, Property.SCALE_X, Property.SCALE_Y),
                bone,
                scaleX.keysFrom(setup.scaleX(), value -> value / setup.scaleX()),
                scaleY.keysFrom(setup.scaleY(), value -> value / setup.scaleY()));
        addPair(
                timelines,
                List.of(Property.SHEAR, Property.SHEAR_X, Property.SHEAR_Y),
                bone,
                added(shearX, setup.shearX()),
                added(shearY, setup.shearY()));
    }

    private static List<Key> added(Channel channel, float setup) {
        return channel.keysFrom(setup, value -> value - setup);
    }

    private static void addOne(List<Timeline> timelines, Property property, int bone, List<Key> keys) {
        if (!keys.isEmpty()) {
            timelines.add(new Timeline.Values(property, bone, keys));
        }
    }

    /** One timeline where both axes have the same kinds of key at the same times, else one for each. */
    private static void addPair(
            List<Timeline> timelines, List<Property> bothXAndY, int bone, List<Key> ofX, List<Key> ofY) {
        boolean inStep = ofX.size() == ofY.size()
                && IntStream.range(0, ofX.size())
                        .allMatch(i -> ofX.get(i).seconds() == ofY.get(i).seconds()
                                && ofX.get(i).toNext().getClass()
                                        == ofY.get(i).toNext().getClass());
        if (inStep) {
            addOne(
                    timelines,
                    bothXAndY.get(0),
                    bone,
                    IntStream.range(0, ofX.size())
                            .mapToObj(i -> joined(ofX.get(i), ofY.get(i)))
                            .toList());
        } else {
            addOne(timelines, bothXAndY.get(1), bone, ofX);
            addOne(timelines, bothXAndY.get(2), bone, ofY);
        }
    }

    private static Key joined(Key x, Key y) {
        Curve curve = x.toNext();
        if (curve instanceof Curve.Bezier ofX && y.toNext() instanceof Curve.Bezier ofY) {
            float[] handles = Arrays.copyOf(ofX.handles().toArray(), 8);
            System.arraycopy(ofY.handles().toArray(), 0, handles, 4, 4);
            curve = new Curve.Bezier(Floats.of(handles));
        }
        return new Key(x.seconds(), Floats.of(x.values().get(0), y.values().get(0)), curve);
    }
}
