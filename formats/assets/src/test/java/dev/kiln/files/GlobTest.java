package dev.kiln.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            *.json             | hero.json        | true
            *.json             | a/hero.json      | false
            **/*.json          | hero.json        | true
            **/*.json          | a/b/hero.json    | true
            ./a/**             | a/b/c.png        | true
            a/**/c.png         | a/c.png          | true
            a/**/c.png         | b/c.png          | false
            h?ro.{json,skel}   | hero.skel        | true
            h?ro.{json,skel}   | hero.atlas       | false
            {a,b{1,2}}/x       | b2/x             | true
            ui{tps}/*.png      | ui{tps}/a.png    | true
            ui{tps}/*.png      | uitps/a.png      | false
            {a{m},b}/x         | a{m}/x           | true
            what{?}/{*}        | what?/*          | true
            what{?}/{*}        | whats/*          | false
            fx{big.png         | fx{big.png       | true
            [x](1)+.png        | [x](1)+.png      | true
            *a*a*a*a*a*a*a*a*b | aaaaaaaaaaaaaaaa | false
            """)
    void matchesWholePaths(String pattern, String path, boolean expected) {
        assertThat(new Glob(pattern).matches(path)).isEqualTo(expected);
    }

    @Test
    void coversWhatLiesInAMatchingFolder() {
        assertThat(new Glob("art/ui").covers("art/ui/menu/ok.json")).isTrue();
        assertThat(new Glob("art/ui").covers("art/uix/ok.json")).isFalse();
    }

    @Test
    void anEscapedPathMatchesItselfAndHasNoWildcard() {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            StringBuilder name = new StringBuilder();
            random.ints(1 + random.nextInt(8), 0, 6).forEach(at -> name.append("*?{},a".charAt(at)));
            String pattern = Glob.escape(name.toString());

            assertThat(new Glob(pattern).matches(name.toString())).as(pattern).isTrue();
            assertThat(Glob.firstWildcard(pattern)).as(pattern).isEqualTo(-1);
            assertThat(Glob.unescape(pattern)).isEqualTo(name.toString());
        }
    }
}
