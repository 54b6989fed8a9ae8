package dev.kiln.packer;

import dev.kiln.Internal;
import dev.kiln.asset.SpineRegions;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.FrameList;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.image.ImageSource;
import dev.kiln.io.FileNames;
import dev.kiln.packer.descriptor.AtlasFormat;
import dev.kiln.packer.descriptor.Descriptor;
import dev.kiln.rig.Rig;
import dev.kiln.work.Workers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Packs the regions that one rig shows onto new pages, in memory. The rig looks the same with them. */
@Internal
public final class RigRepacker {
    private final Textures source;
    private final PackSettings settings;
    private final Workers workers;
    private final Diagnostics diagnostics;
    private final SampledAreas meshes;
    private final Map<String, Region> used;

    private final List<Page> pages = new ArrayList<>();
    private final List<Region> regions = new ArrayList<>();
    private final List<byte[]> images = new ArrayList<>();

    public RigRepacker(Rig rig, Textures source, PackSettings settings, Workers workers, Diagnostics diagnostics) {
        this.source = source;
        this.settings = settings.withFormats(List.of(AtlasFormat.SPINE)).withSkeletons(List.of(rig));
        this.workers = workers;
        this.diagnostics = diagnostics;
        meshes = new SampledAreas(List.of(rig));
        used = source.atlas().regionsByName();
        used.keySet().retainAll(SpineRegions.namesIn(rig));
    }

    /**
     * The new textures, with pages named {@code name.png}, {@code name_2.png} and so on. Empty if there is an error,
     * which is then among the diagnostics. Call it once.
     *
     * @param file what later diagnostics about them name
     */
    public Optional<Textures> pack(String name, Path file) {
        AtlasSprites cutter = new AtlasSprites(source);
        Map<List<Object>, List<Sprite>> groups = new LinkedHashMap<>();
        for (Region region : used.values()) {
            groups.computeIfAbsent(groupOf(region), key -> new ArrayList<>())
                    .add(cutter.forRig(region, keepsRectangle(region)));
        }
        for (List<Sprite> group : groups.values()) {
            PackSettings rest = settings.withMaxPages(Math.max(1, settings.maxPages() - pages.size()));
            Optional<Packing> packing = new Packer(rest, workers, diagnostics).pack(group, List.of());
            if (packing.isEmpty() || !diagnostics.succeeds(() -> add(packing.get(), name))) {
                return Optional.empty();
            }
        }
        Packer.requirePages(pages.size(), settings, file);
        List<ImageSource> sources =
                images.stream().map(png -> ImageSource.within(file, () -> png)).toList();
        return Optional.of(new Textures(new Atlas(pages, regions, animations()), sources, new Places(file)));
    }

    /** Regions share pages only if they are sampled alike. One that tiles by filling a repeating page stays alone. */
    private List<Object> groupOf(Region region) {
        return List.of(settings.inheriting(pageOf(region)).sampling(), tiles(region) ? region.name() : "");
    }

    private boolean tiles(Region region) {
        Page page = pageOf(region);
        return (page.sampling().repeatX() || page.sampling().repeatY())
                && region.widthOnPage() == page.width()
                && region.heightOnPage() == page.height();
    }

    private Page pageOf(Region region) {
        return source.atlas().pages().get(region.page());
    }

    /** Whether what is drawn depends on the stored rectangle, which must then be neither trimmed nor widened. */
    private boolean keepsRectangle(Region region) {
        return region.hasLeftOverOffset() || meshes.spansStoredRectangle(region.name()) || tiles(region);
    }

    private void add(Packing packing, String name) {
        Atlas atlas = packing.atlas(name);
        int firstPage = pages.size();
        for (Region region : atlas.regions()) {
            Region old = Objects.requireNonNull(used.get(region.name()));
            Region placed = region.onPage(firstPage + region.page());
            regions.add(keepsRectangle(old) ? withMarginsOf(old, placed) : placed);
        }
        for (Page page : atlas.pages()) {
            pages.add(page.withFile(Descriptor.pageName(name, pages.size()) + ".png"));
        }
        byte[][] encoded = new byte[atlas.pages().size()][];
        AtlasFiles.affordable(workers, atlas, FileNames.folder(source.places().file()), settings.encoder())
                .run("writing pages", encoded.length, page -> encoded[page] = packing.png(page));
        images.addAll(List.of(encoded));
    }

    private Region withMarginsOf(Region old, Region placed) {
        int left = scaled(old.trim().left());
        int top = scaled(old.trim().top());
        int width = left + placed.width() + scaled(old.trimmedRight());
        int height = top + placed.height() + scaled(old.trimmedBottom());
        return new Region(
                placed.name(),
                placed.page(),
                placed.x(),
                placed.y(),
                placed.width(),
                placed.height(),
                placed.degrees(),
                new Region.Trim(left, top, width, height),
                -1,
                null,
                placed.pivot());
    }

    private int scaled(int pixels) {
        return (int) Math.rint(pixels * (double) settings.scale());
    }

    /** The source's frame lists that are still whole. */
    private List<FrameList> animations() {
        Set<String> names = regions.stream().map(Region::name).collect(Collectors.toSet());
        return source.atlas().animations().stream()
                .filter(list -> names.containsAll(list.frames()))
                .toList();
    }
}
