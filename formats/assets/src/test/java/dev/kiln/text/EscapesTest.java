package dev.kiln.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class EscapesTest {
    @Test
    void markupKeepsLineBreaksInAttributesAndReplacesWhatXmlCannotHold() {
        assertThat(Escapes.markup("<a b=\"c\">&'\n\t")).isEqualTo("&lt;a b=&quot;c&quot;&gt;&amp;&#39;&#10;&#9;");
        assertThat(Escapes.markup("a\0" + (char) 0xd800 + "猫😀")).isEqualTo("a\ufffd\ufffd猫😀");
    }

    @Test
    void aUrlPathKeepsOnlyItsSlashes() {
        assertThat(Escapes.urlPath("data:a b/c+d?#.png")).isEqualTo("data%3Aa%20b/c%2Bd%3F%23.png");
    }
}
