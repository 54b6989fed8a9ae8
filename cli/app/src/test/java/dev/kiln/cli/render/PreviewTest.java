package dev.kiln.cli.render;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreviewTest {
    @TempDir
    Path folder;

    private Path embeddedIn(Path page) throws IOException {
        Matcher data = Pattern.compile("<script id=\"asset\"[^>]*>([^<]*)").matcher(Files.readString(page));
        assertThat(data.find()).isTrue();
        return Files.write(folder.resolve("embedded.kiln"), Base64.getDecoder().decode(data.group(1)));
    }

    @Test
    void thePageHoldsTheWholeAssetAndRefersToNothingElse() throws IOException {
        Path source = Kiln.copyBlocks(folder.resolve("art"));
        Path page = folder.resolve("blocks.html");

        Kiln.ok("preview", source, "-o", page);

        assertThat(Files.readString(page)).contains("customElements.define").doesNotContain(" src=", folder.toString());
        Kiln.ok("verify", source, embeddedIn(page), "--pixels --renderer software");
    }

    @Test
    void namesStayText() throws IOException {
        Path source = Kiln.copyBlocks(folder.resolve("art"));
        Path renamed = source.resolveSibling("<!--scripts--><b>.json");
        Files.writeString(renamed, Files.readString(source).replace("\"slide\"", "\"</script><i>\""));
        Path page = folder.resolve("blocks.html");

        Kiln.ok(
                "preview",
                renamed,
                "--atlas",
                source.resolveSibling("blocks.atlas"),
                "--animation </script><i> -o",
                page);

        assertThat(Files.readString(page))
                .doesNotContain("<b>.json", "</script><i>")
                .containsOnlyOnce("<script id=\"asset\"");
    }

    @Test
    void aWrongNameWritesNothing() {
        Path source = Kiln.copyBlocks(folder);

        assertThat(Kiln.run("preview", source, "--animation slid -o", folder.resolve("a.html"))
                        .err())
                .contains("slide");
        Kiln.run("preview", source, "-o", folder.resolve("blocks.png")).exitsWith(2);
        assertThat(folder.resolve("a.html")).doesNotExist();
    }

    @Test
    void aLiveGalleryLinksToPagesThatShareOneScript() throws IOException {
        Path source = Kiln.copyBlocks(folder.resolve("art/a b"));
        Path gallery = folder.resolve("gallery");
        Path page = gallery.resolve("a b/blocks.json.live.html");

        Kiln.ok("thumbnails", folder.resolve("art"), "--live --size 16 --renderer software -o", gallery);

        assertThat(Files.readString(gallery.resolve("index.html")))
                .contains("href=\"a%20b/blocks.json.live.html\"")
                .doesNotContain("<source");
        assertThat(Files.readString(page)).contains("src=\"../kiln-viewer.js\"");
        assertThat(gallery.resolve("kiln-viewer.js")).isNotEmptyFile();
        Kiln.ok("verify", source, embeddedIn(page));

        Kiln.ok("thumbnails", folder.resolve("art"), "--size 16 --renderer software -o", gallery);

        assertThat(page).doesNotExist();
        assertThat(gallery.resolve("kiln-viewer.js")).doesNotExist();
    }
}
