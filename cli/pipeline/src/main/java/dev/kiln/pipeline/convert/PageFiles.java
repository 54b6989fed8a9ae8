package dev.kiln.pipeline.convert;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Textures;
import dev.kiln.image.ImageSource;
import dev.kiln.io.FileNames;
import dev.kiln.output.OutputOwner;
import dev.kiln.pipeline.job.Job;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Writes one asset's texture pages beside its result. */
final class PageFiles {
    private final Job job;
    private final Path folder;
    private final boolean inPlace;
    private final PageNames names;
    private final int index;
    private final OutputOwner owner;

    PageFiles(Job job, Path source, Path result, PageNames names, int index, OutputOwner owner) {
        this.job = job;
        this.folder = FileNames.folder(result);
        this.inPlace = FileNames.absolute(folder).equals(FileNames.absolute(FileNames.folder(source)));
        this.names = names;
        this.index = index;
        this.owner = owner;
    }

    /**
     * Copies the images unchanged, and returns the atlas with the file names that they were given. Call it once at
     * most, and before slow work: later assets wait for it to name theirs.
     */
    Atlas write(Textures textures) {
        List<Page> pages = new ArrayList<>();
        Set<String> written = new HashSet<>();
        for (int i = 0; i < textures.images().size(); i++) {
            Page page = textures.atlas().pages().get(i);
            ImageSource image = textures.images().get(i);
            byte[] bytes = image.encoded().bytes();
            if (isAlreadyThere(image, bytes)) {
                pages.add(page.withFile(FileNames.relative(folder, image.file())));
                continue;
            }
            String name = names.claim(index, owner, folder, FileNames.portable(page.file()), bytes);
            if (written.add(name)) {
                job.outputs()
                        .writeChosen(
                                FileNames.resolve(
                                        folder, name, textures.places().of(page)),
                                bytes);
            }
            pages.add(page.withFile(name));
        }
        names.finish(index);
        return new Atlas(pages, textures.atlas().regions(), textures.atlas().animations());
    }

    /** Lets later assets go on, for a target that writes no pages beside its result. */
    void writeNone() {
        names.finish(index);
    }

    private boolean isAlreadyThere(ImageSource image, byte[] bytes) {
        Path home = FileNames.absolute(FileNames.folder(image.file()));
        Path target = FileNames.absolute(folder);
        return (inPlace ? home.startsWith(target) : home.equals(target))
                && job.inputs().isFile(image.file())
                && Arrays.equals(job.inputs().read(image.file()).bytes(), bytes);
    }
}
