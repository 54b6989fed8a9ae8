package dev.kiln.renderer.web.compiler;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Joins element.js and the modules that it imports into one script, for a plain script tag. The build has no Node, and
 * the
 * package's modules use only named imports and exports.
 */
final class ScriptBundler {
    private static final Pattern IMPORT = Pattern.compile("(?m)^import (\\{[^}]*}) from '\\./([\\w-]+\\.js)';\\R");
    private static final Pattern EXPORT = Pattern.compile("(?m)^export ((?:async )?(?:function|class|const) (\\w+))");
    private static final Pattern COMMENT_OR_INDENT = Pattern.compile("(?ms)^ *(?:/\\*\\*.*?\\*/|//[^\\n]*)\\R|^ +");
    /** What would break the script, or end it early inside a page. */
    private static final Pattern FORBIDDEN = Pattern.compile("(?im)^(import|export)\\b|</script|<!--");

    private final Path folder;
    private final Map<String, String> modules = new LinkedHashMap<>();

    private ScriptBundler(Path folder) {
        this.folder = folder;
    }

    static String bundle(Path folder) throws IOException {
        ScriptBundler bundler = new ScriptBundler(folder);
        bundler.add("element.js");
        String script = "/*! kiln-player, MIT licence. Contains parts of TeaVM, Apache License 2.0. */\n"
                + "(() => {\n'use strict';\nconst modules = {};\n" + String.join("", bundler.modules.values())
                + "})();\n";
        Matcher forbidden = FORBIDDEN.matcher(script);
        if (forbidden.find()) {
            throw new IOException("The script cannot hold \"" + forbidden.group() + "\"");
        }
        return script;
    }

    /** Adds a module after those that it imports. */
    private void add(String name) throws IOException {
        if (modules.containsKey(name)) {
            return;
        }
        String source = Files.readString(folder.resolve(name));
        for (Matcher imports = IMPORT.matcher(source); imports.find(); ) {
            add(imports.group(2));
        }
        List<String> exports = new ArrayList<>();
        source = IMPORT.matcher(source).replaceAll("const $1 = modules['$2'];\n");
        source = EXPORT.matcher(source).replaceAll(found -> {
            exports.add(found.group(2));
            return "$1";
        });
        source = COMMENT_OR_INDENT.matcher(source).replaceAll("");
        modules.put(
                name,
                "modules['" + name + "'] = (() => {\n" + source + "\nreturn { " + String.join(", ", exports)
                        + " };\n})();\n");
    }
}
