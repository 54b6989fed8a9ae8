package dev.kiln.packer.descriptor;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.FrameList;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.files.Inputs;
import dev.kiln.io.Decimals;
import dev.kiln.io.FileNames;
import dev.kiln.output.Outputs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * Godot 4 text resources: an AtlasTexture for each sprite in the folder {@code PREFIX.sprites}, and the animations as
 * SpriteFrames in {@code PREFIX.tres}. Paths are relative, so the files may go anywhere in a project.
 */
final class GodotResources {
    private static final float DEFAULT_FPS = 12;

    private GodotResources() {}

    static void write(Descriptor descriptor, Outputs outputs, Diagnostics diagnostics) {
        boolean named = diagnostics.succeeds(() -> {
            descriptor.requireNames(
                    name -> Arrays.stream(name.split("/", -1))
                            .allMatch(part -> FileNames.portable(part).equals(part)),
                    "Each sprite becomes a file, which must be legal on Windows too.",
                    diagnostics);
            descriptor.requireDistinct(name -> name.toLowerCase(Locale.ROOT), diagnostics);
        });
        if (!named) {
            return;
        }
        Path folder = descriptor.file(0).resolveSibling(FileNames.baseName(descriptor.file(0)) + ".sprites");
        removeEarlierSprites(folder, outputs);
        for (Region region : descriptor.atlas.regions()) {
            Path file = FileNames.resolveInside(folder, region.name() + ".tres", descriptor.source(region));
            String up = "../".repeat(region.name().split("/", -1).length);
            outputs.write(
                    file,
                    "[gd_resource type=\"AtlasTexture\" load_steps=2 format=3]\n\n"
                            + pageResource(descriptor.atlas, region.page(), up) + "\n[resource]\n"
                            + properties(region));
        }
        outputs.write(descriptor.file(0), spriteFrames(descriptor.atlas));
    }

    /** Those that are written again stay. Earlier outputs are no input of the job, so it is not told of them. */
    private static void removeEarlierSprites(Path folder, Outputs outputs) {
        Inputs earlier = new Inputs();
        for (Path file : earlier.isFolder(folder) ? earlier.walk(folder) : List.<Path>of()) {
            if (FileNames.extension(file).equals("tres")
                    && earlier.readHead(file, 64).hasSignature(0, "[gd_resource type=\"AtlasTexture\"")) {
                outputs.delete(file);
            }
        }
    }

    private static String pageResource(Atlas atlas, int page, String up) {
        String path = quoted(up + atlas.pages().get(page).file());
        return "[ext_resource type=\"Texture2D\" path=" + path + " id=\"" + (page + 1) + "\"]\n";
    }

    /** The margin's size is all that was trimmed, not just the right and the bottom. */
    private static String properties(Region region) {
        Region.Trim trim = region.trim();
        int lostWidth = trim.sourceWidth() - region.width();
        int lostHeight = trim.sourceHeight() - region.height();
        return "atlas = ExtResource(\"" + (region.page() + 1) + "\")\n"
                + "region = " + rectangle(region.x(), region.y(), region.width(), region.height())
                + "margin = " + rectangle(trim.left(), trim.top(), lostWidth, lostHeight)
                + "filter_clip = true\n";
    }

    private static String rectangle(int x, int y, int width, int height) {
        return "Rect2(" + x + ", " + y + ", " + width + ", " + height + ")\n";
    }

    private static String spriteFrames(Atlas atlas) {
        Map<String, Region> regions = atlas.regionsByName();
        Map<String, String> ids = new LinkedHashMap<>();
        List<String> animations = new ArrayList<>();
        for (FrameList list : atlas.animations()) {
            List<String> frames = new ArrayList<>();
            for (String frame : list.frames()) {
                ids.putIfAbsent(frame, "frame_" + ids.size());
                frames.add("{\n\"duration\": 1.0,\n\"texture\": SubResource(\"" + ids.get(frame) + "\")\n}");
            }
            String speed = Decimals.format(list.fps() > 0 ? list.fps() : DEFAULT_FPS, 4);
            animations.add("{\n\"frames\": [" + String.join(", ", frames) + "],\n\"loop\": true,\n\"name\": &"
                    + quoted(list.name()) + ",\n\"speed\": " + (speed.contains(".") ? speed : speed + ".0") + "\n}");
        }
        int steps = atlas.pages().size() + ids.size() + 1;
        StringBuilder text =
                new StringBuilder("[gd_resource type=\"SpriteFrames\" load_steps=" + steps + " format=3]\n\n");
        for (int page = 0; page < atlas.pages().size(); page++) {
            text.append(pageResource(atlas, page, ""));
        }
        ids.forEach((frame, id) -> text.append("\n[sub_resource type=\"AtlasTexture\" id=\"" + id + "\"]\n")
                .append(properties(Objects.requireNonNull(regions.get(frame)))));
        return text + "\n[resource]\nanimations = [" + String.join(", ", animations) + "]\n";
    }

    private static String quoted(String text) {
        return "\"" + text.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
    }
}
