package dev.kiln.laya.keys;

import dev.kiln.Internal;
import dev.kiln.rig.Bone;

/** The local transform of one bone, given frame by frame, as keys. */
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

    /** Its keys, for frames that come at this rate. */
    public BoneChannels at(float rate) {
        return new BoneChannels(
                x.at(rate),
                y.at(rate),
                rotation.at(rate),
                scaleX.at(rate),
                scaleY.at(rate),
                shearX.at(rate),
                shearY.at(rate));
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
}
