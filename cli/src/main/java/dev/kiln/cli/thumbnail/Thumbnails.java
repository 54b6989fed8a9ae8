package dev.kiln.cli.thumbnail;

import dev.kiln.asset.Asset;
import dev.kiln.asset.AssetKind;
import dev.kiln.asset.Assets;
import dev.kiln.asset.Candidate;
import dev.kiln.cli.batch.Job;
import dev.kiln.cli.batch.Shard;
import dev.kiln.cli.batch.UsageException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Decimals;
import dev.kiln.io.FileNames;
import dev.kiln.io.Inputs;
import dev.kiln.io.Limit;
import dev.kiln.renderer.Renderer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Draws the assets among some paths into an output folder, with a gallery page. One serves one run. */
public final class Thumbnails {
    private static final String GALLERY = "index.html";

    private final Recipe recipe;
    private final Path output;
    private final boolean withParts;
    private final Parts parts;
    private final String settings;
    private final Map<String, Ledger.Entry> entries = new ConcurrentSkipListMap<>();
    private final AtomicInteger unchanged = new AtomicInteger();

    /** With {@code withParts}, the atlases and pages of other assets get thumbnails too. */
    public Thumbnails(Recipe recipe, Path output, boolean withParts) {
        this.recipe = recipe;
        this.output = output;
        this.withParts = withParts;
        this.parts = new Parts(recipe.opening());
        this.settings = recipe.fingerprint();
    }

    /** With {@code force}, unchanged assets are drawn again too. */
    public void run(Job job, List<Path> paths, Shard shard, boolean force, Renderer renderer) {
        Ledger ledger = new Ledger(output, shard);
        List<Candidate> all = find(job, paths, ledger);
        for (Parts.Rank rank : Parts.Rank.values()) {
            List<Candidate> items = all.stream()
                    .filter(item -> Parts.Rank.of(item.path()) == rank && shard.owns(item.relative()))
                    .toList();
            job.forEach(items, Candidate::path, (own, item) -> {
                if (!isPart(own, item) && (force || !keepEarlier(own, item, ledger))) {
                    drawAndRecord(own, item, renderer);
                }
            });
        }
        if (entries.isEmpty() && (shard.count() == 1 || all.isEmpty())) {
            if (!job.hasFailed()) {
                String remedy = "Name an asset, or a folder that holds some.";
                job.diagnostics()
                        .add(Rule.NO_INPUTS, Location.of(paths.get(0)), "there is nothing here to draw", remedy);
            }
            return;
        }
        Map<String, Ledger.Entry> shown = new TreeMap<>(entries);
        for (Candidate item : all) {
            Ledger.Entry others =
                    shard.owns(item.relative()) ? null : ledger.earlier().get(item.relative());
            if (others != null) {
                shown.put(item.relative(), others);
            }
        }
        ledger.replace(entries.values(), job.outputs());
        writeGallery(job, shown.values().stream().map(Ledger.Entry::card).toList());
        job.note(summary());
    }

    /** One item of a build, which keeps track of changes itself. */
    public void drawOne(Job job, Candidate item, Renderer renderer) {
        if (!isPart(job, item)) {
            draw(job, item, job.inputs(), renderer);
        }
    }

    /** The gallery of a build, whose items are drawn apart from it and report their own faults. */
    public void writeGalleryAlone(Job job, List<Candidate> items) {
        job.forEach(items, Candidate::path, (own, item) -> {
            Diagnostics found = new Diagnostics();
            Assets assets = new Assets(own.inputs(), recipe.opening(), found);
            Optional<String> kind = isPart(own, item) ? Optional.empty() : kindToDraw(assets, item, found);
            if (kind.isPresent()) {
                Optional<Asset> asset = found.hasErrors() ? Optional.empty() : assets.open(item.path());
                List<String> pictures = new ArrayList<>(List.of(Portrait.stillName(item.relative())));
                if (recipe.preview() != null
                        && asset.filter(it -> Portrait.moves(it.rig())).isPresent()) {
                    pictures.add(Portrait.previewName(item.relative(), recipe.preview()));
                }
                Map<String, String> facts = asset.map(Card::factsOf).orElse(Map.of());
                entries.put(item.relative(), Ledger.Entry.of(Card.of(item, kind.get(), pictures, facts, found)));
            }
        });
        writeGallery(job, entries.values().stream().map(Ledger.Entry::card).toList());
    }

    /** It is kept even if assets failed, since it shows their errors. */
    private void writeGallery(Job job, List<Card> cards) {
        job.outputs().write(output.resolve(GALLERY), out -> Gallery.write(cards, out));
        job.outputs().commit();
    }

    /** What may be assets, placed below the paths' common folder, without Kiln's own earlier pictures. */
    private List<Candidate> find(Job job, List<Path> paths, Ledger ledger) {
        Path common = commonFolder(paths, job.inputs());
        Path folder = FileNames.absolute(output);
        Set<Path> earlier = new HashSet<>();
        ledger.earlier()
                .values()
                .forEach(it -> it.card().pictures().forEach(name -> earlier.add(folder.resolve(name))));
        List<Candidate> items = new ArrayList<>();
        for (Candidate found : job.assets(recipe.opening()).find(paths)) {
            Path path = FileNames.absolute(found.path());
            boolean inOutput =
                    path.startsWith(folder) && !FileNames.absolute(found.base()).startsWith(folder);
            if (found.named() || !inOutput && !earlier.contains(path) && !path.equals(folder.resolve(GALLERY))) {
                items.add(new Candidate(found.path(), path.equals(common) ? found.base() : common, found.named()));
            }
        }
        return items;
    }

    private static Path commonFolder(List<Path> paths, Inputs inputs) {
        List<Path> folders = paths.stream()
                .map(path -> FileNames.absolute(inputs.isFolder(path) ? path : FileNames.folder(path)))
                .toList();
        Path common = folders.get(0);
        for (Path folder : folders) {
            while (!folder.startsWith(common)) {
                common = common.getParent();
                if (common == null) {
                    throw new UsageException("the inputs must have a folder in common");
                }
            }
        }
        return common;
    }

    private boolean isPart(Job job, Candidate item) {
        return !withParts && !item.named() && parts.isPart(item.path(), job.inputs());
    }

    private boolean keepEarlier(Job job, Candidate item, Ledger ledger) {
        Ledger.Entry entry = ledger.earlier().get(item.relative());
        if (entry == null
                || !entry.settings().equals(settings)
                || !entry.sources().stillHold(job.inputs(), FileNames.folder(item.path()))
                || !ledger.hasPictures(entry)) {
            return false;
        }
        job.detail(item.path() + ": unchanged");
        entries.put(item.relative(), entry);
        parts.remember(item.path(), entry.parts());
        unchanged.incrementAndGet();
        return true;
    }

    private void drawAndRecord(Job job, Candidate item, Renderer renderer) {
        // Its own inputs leave out the neighbours that were asked whether it is their part.
        Inputs used = job.inputs().child();
        parts.remember(item.path(), List.of());
        draw(job, item, used, renderer).ifPresent(entry -> {
            Stamps sources = job.hasFailed() ? entry.sources() : Stamps.of(used, FileNames.folder(item.path()));
            entries.put(
                    item.relative(), new Ledger.Entry(entry.card(), settings, sources, entry.digests(), entry.parts()));
        });
    }

    /** Empty for a file that is no asset. */
    private Optional<Ledger.Entry> draw(Job job, Candidate item, Inputs used, Renderer renderer) {
        Diagnostics found = job.diagnostics();
        Assets assets = new Assets(used, recipe.opening(), found);
        Optional<String> kind = kindToDraw(assets, item, found);
        if (kind.isEmpty()) {
            return Optional.empty();
        }
        Map<String, String> facts = new LinkedHashMap<>();
        Map<String, byte[]> files = new LinkedHashMap<>();
        List<String> ownParts = new ArrayList<>();
        try {
            Optional<Asset> opened = found.hasErrors() ? Optional.empty() : assets.open(item.path());
            opened.ifPresent(asset -> found.succeeds(() -> {
                ownParts.addAll(Parts.of(asset));
                parts.remember(item.path(), ownParts);
                facts.putAll(Card.factsOf(asset));
                files.putAll(HeapShares.withRoomFor(
                        asset.textures().atlas(),
                        () -> Portrait.draw(job, asset, item.relative(), recipe, renderer, facts)));
                files.forEach((name, bytes) -> job.outputs().write(output.resolve(name), bytes));
                job.detail(item.path() + ": drawn");
            }));
        } catch (OutOfMemoryError e) {
            found.add(Limit.heapExceeded(Location.of(item.path()), "memory ran out")
                    .diagnostic());
        }
        Card card = Card.of(item, kind.get(), List.copyOf(files.keySet()), facts, found);
        List<String> digests = files.values().stream().map(Stamps::digest).toList();
        return Optional.of(new Ledger.Entry(card, settings, new Stamps(Map.of()), digests, ownParts));
    }

    /** The title of the item's kind; empty if it is passed over. A single Flax file has no picture. */
    private static Optional<String> kindToDraw(Assets assets, Candidate item, Diagnostics found) {
        return found.attempt(() -> assets.kindOf(item)
                        .filter(kind -> item.named() || kind != AssetKind.FLAX)
                        .map(AssetKind::title))
                .orElse(Optional.of("unknown"));
    }

    private String summary() {
        long failed = entries.values().stream()
                .filter(it -> !it.card().errors().isEmpty())
                .count();
        return output.resolve(GALLERY) + ": " + Decimals.count(entries.size(), "asset") + ", "
                + (entries.size() - failed - unchanged.get()) + " drawn, " + unchanged.get() + " unchanged, " + failed
                + " failed";
    }
}
