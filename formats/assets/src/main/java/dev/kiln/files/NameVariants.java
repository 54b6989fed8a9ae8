package dev.kiln.files;

import dev.kiln.Internal;
import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Some names, looked up in any Unicode form. An accented letter is one character as most editors write it, and two in
 * a file name that has been through macOS.
 */
@Internal
public final class NameVariants {
    private final Set<String> exact;
    private final Map<String, String> byComposed = new HashMap<>();

    public NameVariants(Collection<String> names) {
        exact = new HashSet<>(names);
        names.forEach(name -> byComposed.putIfAbsent(composed(name), name));
    }

    /** The name as these spell it; unchanged if it is none of them. */
    public String of(String name) {
        return exact.contains(name) ? name : byComposed.getOrDefault(composed(name), name);
    }

    /** Equal for all forms of one name. */
    public static String composed(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }

    static String decomposed(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFD);
    }
}
