package dev.kiln.pipeline.thumbnail;

import dev.kiln.Internal;
import dev.kiln.asset.Candidate;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.io.Decimals;
import dev.kiln.io.FileNames;
import dev.kiln.output.OutputOwner;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.Shard;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.pipeline.viewer.Viewer;
import dev.kiln.renderer.Renderer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** Draws the assets among some paths into an output folder, with a gallery page. Use a new one for each run. */
@Internal
public final class Thumbnails {
    private static final String GALLERY = "index.html";

    private final ThumbnailOptions options;
    private final Path output;
    private final boolean withParts;
    private final SupportingFiles parts;
    private final UnreadParts unreadParts = new UnreadParts();
    private final String settings;
    private final Map<String, ThumbnailCache.Entry> entries = new ConcurrentSkipListMap<>();
    private final AtomicInteger unchanged = new AtomicInteger();

    /** With {@code withParts}, the atlases and pages of other assets get thumbnails too. */
    public Thumbnails(ThumbnailOptions options, Path output, boolean withParts) {
        this.options = options;
        this.output = output;
        this.withParts = withParts;
        this.parts = new SupportingFiles(options.opening());
        this.settings = options.fingerprint();
    }

    /** With {@code force}, unchanged assets are drawn again too. */
    public void run(Job job, List<Path> paths, Shard shard, boolean force, Renderer renderer) {
        ThumbnailCache cache = new ThumbnailCache(output, shard);
        Path common = commonFolder(paths, job.inputs());
        // Runs over different files of one folder add to one gallery.
        job.outputs().belongTo(new OutputOwner("thumbnails", List.of(common)));
        List<Candidate> all = find(job, paths, common, cache);
        List<Candidate> ours =
                all.stream().filter(item -> shard.owns(item.relative())).toList();
        for (SupportingFiles.Rank rank : SupportingFiles.Rank.values()) {
            List<Candidate> items = ours.stream()
                    .filter(item -> SupportingFiles.Rank.of(item.path()) == rank)
                    .toList();
            job.forEach(items, Candidate::path, (own, item) -> {
                if (!isPart(own, item) && (force || !keepEarlier(own, item, cache))) {
                    draw(own, item, renderer);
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
        String summary = summary();
        carryOver(cache, ours, common, job.inputs());
        cache.replace(entries.values(), job.outputs());
        writeGallery(
                job, entries.values().stream().map(ThumbnailCache.Entry::card).toList());
        job.note(summary);
    }

    /** One item of a build, which keeps track of changes itself. */
    public void drawOne(Job job, Candidate item, Renderer renderer) {
        if (!isPart(job, item)) {
            new ThumbnailTask(item, options, job.inputs(), job.diagnostics()).draw(job, renderer, output);
        }
    }

    /** The gallery of a build, whose items are drawn apart from it and report their own faults. */
    public void writeGalleryAlone(Job job, List<Candidate> items) {
        Map<String, GalleryCard> cards = new ConcurrentSkipListMap<>();
        job.forEach(items, Candidate::path, (own, item) -> {
            ThumbnailTask task =
                    isPart(own, item) ? null : new ThumbnailTask(item, options, own.inputs(), new Diagnostics());
            if (task != null && !task.isPassedOver()) {
                cards.put(item.relative(), task.card());
            }
        });
        writeGallery(job, cards.values());
    }

    /** It is kept even if assets failed, since it shows their errors. */
    private void writeGallery(Job job, Collection<GalleryCard> cards) {
        Path script = output.resolve(Gallery.LIVE_SCRIPT);
        if (cards.stream().anyMatch(card -> card.livePage().isPresent())) {
            job.outputs().write(script, Viewer.script());
        } else {
            job.outputs().earlierFiles(output).stream()
                    .filter(it -> it.endsWith(Gallery.LIVE_SCRIPT))
                    .forEach(job.outputs()::delete);
        }
        job.outputs().write(output.resolve(GALLERY), out -> Gallery.write(cards, out));
        job.outputs().commit();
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

    /** What may be assets, placed below the common folder, without Kiln's own earlier pictures. */
    private List<Candidate> find(Job job, List<Path> paths, Path common, ThumbnailCache cache) {
        Path folder = FileNames.absolute(output);
        Set<Path> written = new HashSet<>(Set.of(folder.resolve(GALLERY)));
        cache.earlier().values().forEach(it -> it.card().pictures().forEach(name -> written.add(folder.resolve(name))));
        List<Candidate> items = new ArrayList<>();
        for (Candidate found : job.assets(options.opening()).find(paths)) {
            Path path = FileNames.absolute(found.path());
            boolean inOutput =
                    path.startsWith(folder) && !FileNames.absolute(found.base()).startsWith(folder);
            if (found.named() || !inOutput && !written.contains(path)) {
                items.add(new Candidate(found.path(), path.equals(common) ? found.base() : common, found.named()));
            }
        }
        return items;
    }

    private boolean isPart(Job job, Candidate item) {
        return !withParts
                && !item.named()
                && (parts.isPart(item.path(), job.inputs()) || unreadParts.includes(item, job.inputs()));
    }

    private boolean keepEarlier(Job job, Candidate item, ThumbnailCache cache) {
        ThumbnailCache.Entry entry = cache.earlier().get(item.relative());
        if (entry == null
                || !entry.card().errors().isEmpty()
                || !entry.settings().equals(settings)
                || !cache.hasPictures(entry)
                || !entry.sources().areCurrent(job.inputs(), FileNames.folder(item.path()))) {
            return false;
        }
        job.detail(item.path() + ": unchanged");
        entries.put(item.relative(), entry);
        parts.remember(item.path(), entry.parts());
        unchanged.incrementAndGet();
        return true;
    }

    private void draw(Job job, Candidate item, Renderer renderer) {
        // Inputs of its own leave out the neighbours that were asked whether it is their part.
        Inputs used = job.inputs().child();
        ThumbnailTask task = new ThumbnailTask(item, options, used, job.diagnostics());
        parts.remember(item.path(), task.parts());
        if (!task.isPassedOver()) {
            List<String> digests = task.draw(job, renderer, output);
            InputFingerprints sources = digests.isEmpty()
                    ? new InputFingerprints(Map.of())
                    : InputFingerprints.of(used, FileNames.folder(item.path()));
            entries.put(
                    item.relative(), new ThumbnailCache.Entry(task.card(), settings, sources, digests, task.parts()));
        }
    }

    /** Assets that still exist but were not part of this run stay in the gallery: other shards', for example. */
    private void carryOver(ThumbnailCache cache, List<Candidate> ours, Path common, Inputs inputs) {
        Set<String> visited = ours.stream().map(Candidate::relative).collect(Collectors.toSet());
        cache.earlier().forEach((path, entry) -> {
            Path source = common.resolve(path);
            if (!visited.contains(path) && (inputs.isFile(source) || inputs.isFolder(source))) {
                entries.put(path, entry);
            }
        });
    }

    private String summary() {
        List<GalleryCard> cards =
                entries.values().stream().map(ThumbnailCache.Entry::card).toList();
        long failed = cards.stream().filter(card -> !card.errors().isEmpty()).count();
        long pictured = cards.stream()
                .filter(card -> card.errors().isEmpty() && !card.pictures().isEmpty())
                .count();
        long listed = cards.size() - failed - pictured;
        return output.resolve(GALLERY) + ": " + Decimals.count(cards.size(), "asset") + ", "
                + (pictured - unchanged.get()) + " drawn, " + unchanged.get() + " unchanged, " + failed + " failed"
                + (listed > 0 ? ", " + listed + " listed without a picture" : "");
    }
}
