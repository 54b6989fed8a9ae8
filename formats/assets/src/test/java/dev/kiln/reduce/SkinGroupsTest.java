package dev.kiln.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.compare.PoseComparison.Take;
import dev.kiln.rig.Rig;
import dev.kiln.spine.Skeletons;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SkinGroupsTest {
    @Test
    void skinsGoTogetherOnlyIfNoneChangesAnother() {
        String json = """
                {'skeleton': {'spine': '4.2.1'},
                 'bones': [{'name': 'root'}, {'name': 'tail', 'parent': 'root', 'skin': true},
                  {'name': 'goal', 'parent': 'root', 'skin': true}, {'name': 'arm', 'parent': 'root'}],
                 'slots': [{'name': 'hat', 'bone': 'root'}, {'name': 'tail', 'bone': 'tail'},
                  {'name': 'coat', 'bone': 'root'}],
                 'ik': [{'name': 'aim', 'bones': ['arm'], 'target': 'goal'}],
                 'skins': [{'name': 'cap', 'attachments': {'hat': POINT}},
                  {'name': 'crown', 'attachments': {'hat': POINT}},
                  {'name': 'fox', 'bones': ['tail'], 'attachments': {'tail': POINT}},
                  {'name': 'aiming', 'bones': ['goal']},
                  {'name': 'torn', 'attachments': {'coat': {'a': {'type': 'boundingbox', 'vertexCount': 1,
                   'vertices': [1, 1, 0, 0, 1]}}}}]}
                """;
        Rig rig = Skeletons.rig(Skeletons.text(json.replace("POINT", "{'a': {'type': 'point'}}")));
        List<Take> takes = rig.skins().stream()
                .map(skin -> new Take(List.of(skin.name()), null))
                .toList();

        assertThat(SkinGroups.of(rig, takes))
                .extracting(
                        group -> group.stream().map(take -> take.skins().get(0)).collect(Collectors.joining(" ")))
                .containsExactly("cap fox", "crown", "aiming", "torn");
    }
}
