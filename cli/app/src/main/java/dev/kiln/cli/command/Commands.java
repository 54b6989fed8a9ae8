package dev.kiln.cli.command;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Suggestions;
import dev.kiln.pipeline.job.Shard;
import dev.kiln.pipeline.job.UsageException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** The commands by name. Only the one that is called is built, since building each costs start-up time. */
@Internal
public final class Commands {
    private static final List<Entry> ALL = List.of(
            new Entry("pack", "Pack images into atlas pages"),
            new Entry("unpack", "Cut an atlas back into images"),
            new Entry("convert", "Convert animation to .kiln, Spine, Laya .sk or Flax"),
            new Entry("render", "Draw a still or an animation"),
            new Entry("preview", "Write a page that plays an asset in a browser"),
            new Entry("thumbnails", "Draw every asset in a tree, with a gallery page"),
            new Entry("bake", "Render animations to frames and pack them"),
            new Entry("verify", "Play two assets and compare them"),
            new Entry("diff", "Show what changed in the art"),
            new Entry("validate", "Check assets against rules and budgets"),
            new Entry("inspect", "Show what is in an asset"),
            new Entry("sample", "Print poses as JSON"),
            new Entry("bundle", "Give files content-hashed names, with a PixiJS manifest"),
            new Entry("build", "Run the steps of a kiln.json"),
            new Entry("init", "Write a first kiln.json for a folder"),
            new Entry("doctor", "Show versions and the OpenGL device"));

    private record Entry(String name, String summary) {}

    private Commands() {}

    public static List<String> names() {
        return ALL.stream().map(Entry::name).toList();
    }

    /** The help of {@code kiln} itself. */
    public static String overview() {
        StringBuilder text = new StringBuilder("Usage: kiln COMMAND [OPTIONS]\n");
        text.append("An asset pipeline for 2D games: atlases, skeletal animation and previews.\n\nCommands:\n");
        for (Entry entry : ALL) {
            text.append("  ").append(entry.name).append(" ".repeat(12 - entry.name.length()));
            text.append(entry.summary).append('\n');
        }
        return text + """

                Examples:
                  kiln pack art -o out/hero
                  kiln convert hero.json -o out
                  kiln render out/hero.kiln --animation walk -o walk.gif

                Run "kiln COMMAND --help" for a command's options.
                """;
    }

    /** The parser of a new command. Throws a {@link UsageException} if there is none of that name. */
    public static CommandLine parser(String name) {
        Object command = create(name);
        if (command == null) {
            throw new UsageException(
                    ("there is no command \"" + name + "\". " + Suggestions.didYouMean(name, names(), "")).strip());
        }
        return new CommandLine(command)
                .setCommandName("kiln " + name)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .registerConverter(Double.class, Commands::finite)
                .registerConverter(double.class, Commands::finite)
                .registerConverter(Shard.class, Commands::shard);
    }

    /** The parser's command with its arguments set. Throws a {@link UsageException} if they are wrong. */
    public static KilnCommand parse(CommandLine parser, List<String> arguments) {
        try {
            parser.parseArgs(arguments.toArray(new String[0]));
            return parser.getCommand();
        } catch (CommandLine.UnmatchedArgumentException e) {
            Set<String> options = parser.getCommandSpec().optionsMap().keySet();
            String unknown = e.getUnmatched().isEmpty() ? "" : e.getUnmatched().get(0);
            String advice = Suggestions.didYouMean(unknown.split("=", -1)[0], options, "");
            throw new UsageException(e.getMessage() + (advice.isEmpty() ? "" : ". " + advice));
        } catch (CommandLine.ParameterException e) {
            throw new UsageException(complaint(e));
        }
    }

    /** picocli would list a choice's values by their names in Java. */
    private static String complaint(CommandLine.ParameterException e) {
        if (e.getArgSpec() instanceof CommandLine.Model.OptionSpec option && e.getValue() != null) {
            Object[] choices = option.auxiliaryTypes()[0].getEnumConstants();
            if (choices != null && option.converters().length == 0) {
                return option.longestName() + " must be one of "
                        + Stream.of(choices)
                                .map(it -> it.toString().toLowerCase(Locale.ROOT))
                                .collect(Collectors.joining(", "))
                        + ", not \"" + e.getValue() + "\"";
            }
        }
        return String.valueOf(e.getMessage());
    }

    /** Null for an unknown name. With a narrower return type, the JVM would load every command to verify this. */
    private static @Nullable Object create(String name) {
        return switch (name) {
            case "pack" -> new PackCommand();
            case "unpack" -> new UnpackCommand();
            case "convert" -> new ConvertCommand();
            case "render" -> new RenderCommand();
            case "preview" -> new PreviewCommand();
            case "thumbnails" -> new ThumbnailsCommand();
            case "bake" -> new BakeCommand();
            case "verify" -> new VerifyCommand();
            case "diff" -> new DiffCommand();
            case "validate" -> new ValidateCommand();
            case "inspect" -> new InspectCommand();
            case "sample" -> new SampleCommand();
            case "bundle" -> new BundleCommand();
            case "build" -> new BuildCommand();
            case "init" -> new InitCommand();
            case "doctor" -> new DoctorCommand();
            default -> null;
        };
    }

    private static Double finite(String text) {
        try {
            double value = new BigDecimal(text).doubleValue();
            if (Float.isFinite((float) value)) {
                return value;
            }
        } catch (NumberFormatException e) {
            throw new TypeConversionException("'" + text + "' is not a number");
        }
        throw new TypeConversionException("'" + text + "' is too large");
    }

    private static Shard shard(String text) {
        try {
            return Shard.parse(text);
        } catch (IllegalArgumentException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }
}
