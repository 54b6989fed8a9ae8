import dev.kiln.files.Inputs;
import dev.kiln.image.Effort;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.image.Resampler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Usage: ManySprites INPUT OUTPUT. Writes ten copies of a set at half size, each in a tint of its own. */
final class ManySprites {
    public static void main(String[] args) throws IOException {
        Path input = Path.of(args[0]);
        Inputs inputs = new Inputs();
        for (Path file : inputs.walk(input)) {
            if (!file.toString().endsWith(".png")) {
                continue;
            }
            Pixels whole = Images.decode(inputs.read(file));
            Pixels half = Resampler.resize(whole, (whole.width() + 1) / 2, (whole.height() + 1) / 2);
            for (int copy = 0; copy < 10; copy++) {
                for (int red = 0; red < half.rgba().length; red += 4) {
                    half.rgba()[red]++;
                }
                Path target = Path.of(args[1], Integer.toString(copy)).resolve(input.relativize(file));
                Files.createDirectories(target.getParent());
                Files.write(target, Png.encode(half, Effort.FAST));
            }
        }
    }
}
