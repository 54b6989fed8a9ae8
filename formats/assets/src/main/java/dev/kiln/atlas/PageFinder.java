package dev.kiln.atlas;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.image.ImageSource;
import dev.kiln.io.FileNames;
import java.nio.file.Path;
import java.util.List;

/**
 * Finds a page's image: in or below the atlas's folder, or a sibling of that folder. It looks no further, as the
 * image is copied into results, and an atlas must not be able to name any picture on the machine.
 */
final class PageFinder {
    /** The name is one that does not leave a folder, so that results can keep it. */
    record Found(String name, ImageSource image) {}

    private final AtlasSyntax syntax;
    private final Inputs inputs;
    private final Diagnostics diagnostics;
    private final Places places;
    private final Path folder;

    PageFinder(AtlasSyntax syntax, Inputs inputs, Diagnostics diagnostics, Places places) {
        this.syntax = syntax;
        this.inputs = inputs;
        this.diagnostics = diagnostics;
        this.places = places;
        folder = FileNames.folder(places.file());
    }

    /** Throws {@link AssetException}. */
    Found find(Page page) {
        String written = page.file().replace('\\', '/').replaceFirst("^\\./", "");
        String name = written.substring(written.lastIndexOf('/') + 1);
        String ownName = FileNames.baseName(places.file()) + ".png";
        // DragonBones gives every export's page one name, and people rename the pair without changing it.
        if (syntax == AtlasSyntax.DRAGONBONES && inputs.isFile(locate(ownName, page))) {
            return new Found(ownName, ImageSource.onDisk(locate(ownName, page), inputs));
        }
        boolean rooted = written.matches("(?s)(/|[A-Za-z][A-Za-z0-9+.-]*:/).*");
        Path file = rooted ? folder : locate(written, page);
        boolean inside = !rooted && !climbs(written);
        boolean sibling = written.startsWith("../") && written.indexOf('/', 3) > 3 && !climbs(written.substring(3));
        boolean exists = !rooted && inputs.isFile(file);
        if (exists && (inside || sibling)) {
            return new Found(inside ? page.file() : name, ImageSource.onDisk(file, inputs));
        }
        // Games choose these formats' image themselves, so the name in the file may be out of date.
        boolean chosenByGame = syntax == AtlasSyntax.COCOS || syntax == AtlasSyntax.STARLING;
        List<String> standIns = chosenByGame ? List.of(name, ownName) : List.of(name);
        List<String> otherCases = inside || sibling ? otherCases(file) : List.of();
        for (String standIn : standIns) {
            Path beside = locate(standIn, page);
            if (!exists && otherCases.isEmpty() && inputs.isFile(beside)) {
                diagnostics.add(
                        Rule.NAME_NOT_PORTABLE,
                        places.of(page),
                        "the page is named \"" + page.file() + "\", so \"" + standIn + "\" beside the atlas is taken",
                        "Engines that follow that name will not find it; write \"" + standIn + "\" there.");
                return new Found(standIn, ImageSource.onDisk(beside, inputs));
            }
        }
        if (!inside && !sibling) {
            throw new AssetException(
                    Rule.NAME_INVALID,
                    places.of(page),
                    "the page \"" + page.file() + "\" leads outside the atlas's folder and the folders beside that",
                    "Put the image beside the atlas, and name it \"" + name + "\" there.");
        }
        String remedy = otherCases.stream()
                .findFirst()
                .map(other -> "There is \"" + other + "\", in another letter case; rename one to match the other.")
                .orElse("Put it beside the atlas.");
        throw new AssetException(
                Rule.PAGE_MISSING, places.of(page), "the page image \"" + page.file() + "\" is missing", remedy);
    }

    private Path locate(String written, Page page) {
        return inputs.locate(FileNames.resolve(folder, written, places.of(page)));
    }

    private static boolean climbs(String written) {
        return ("/" + written + "/").contains("/../");
    }

    private List<String> otherCases(Path file) {
        return inputs.listIfReadable(FileNames.folder(file)).stream()
                .map(FileNames::name)
                .filter(FileNames.name(file)::equalsIgnoreCase)
                .toList();
    }
}
