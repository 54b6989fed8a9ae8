package dev.kiln.compact;

import dev.kiln.rig.Origin;
import java.util.List;

/** The {@code LIST} chunk. */
final class ContentsCodec {
    static final KilnContents BLANK = new KilnContents(new Origin("", ""), 0, 0, 0, List.of(), List.of());

    private ContentsCodec() {}

    static KilnContents code(Coder coder, KilnContents given) {
        NameCodec name = new NameCodec.Pool(coder).name();
        SymbolContext count = coder.field();
        DecimalFloat bound = new DecimalFloat(coder, 0);
        DecimalFloat duration = new DecimalFloat(coder, 0);
        DecimalFloat frameRate = new DecimalFloat(coder, 0);
        Origin origin = given.origin();
        return new KilnContents(
                new Origin(
                        name.code(origin.format()),
                        name.code(origin.version()),
                        bound.codeAll(count, origin.bounds()),
                        frameRate.code(origin.bakedRate())),
                count.natural(given.bones()),
                count.natural(given.slots()),
                count.natural(given.constraints()),
                count.list(given.skins(), "", name::code),
                count.list(
                        given.animations(),
                        new KilnContents.Clip("", 0, 0),
                        clip -> new KilnContents.Clip(
                                name.code(clip.name()),
                                duration.code(clip.duration()),
                                frameRate.code(clip.frameRate()))));
    }
}
