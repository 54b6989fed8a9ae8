"""Prints a Spine 4.3 skeleton with every part repeated. Usage: enlarge_rig.py FILE COPIES_OF_PARTS COPIES_OF_ANIMATIONS"""

import copy
import json
import sys


def renamed(part, keys, suffix):
    part = copy.deepcopy(part)
    for key in keys & part.keys():
        part[key] = [name + suffix for name in part[key]] if isinstance(part[key], list) else part[key] + suffix
    return part


def rebound(attachment, first_bone):
    """Weighted vertices name their bones by index: a count, then bone, x, y and weight for each."""
    attachment = copy.deepcopy(attachment)
    numbers = attachment.get("vertices", [])
    plain = len(attachment["uvs"]) if "uvs" in attachment else 2 * attachment.get("vertexCount", 0)
    at = 0
    while len(numbers) != plain and at < len(numbers):
        count = int(numbers[at])
        for influence in range(count):
            numbers[at + 1 + 4 * influence] += first_bone
        at += 1 + 4 * count
    return attachment


def add_copy(rig, original, suffix):
    first_bone = len(rig["bones"])
    rig["bones"] += [renamed(bone, {"name", "parent"}, suffix) for bone in original["bones"]]
    rig["bones"][first_bone].update(parent=original["bones"][0]["name"], x=3 * first_bone)
    rig["slots"] += [renamed(slot, {"name", "bone"}, suffix) for slot in original["slots"]]
    references = {"name", "bones", "target", "source", "slot"}
    rig["constraints"] += [renamed(constraint, references, suffix) for constraint in original["constraints"]]
    for skin, source in zip(rig["skins"], original["skins"]):
        for key in sorted({"bones", "transform"} & source.keys()):
            skin[key] += [name + suffix for name in source[key]]
        for slot, entries in source.get("attachments", {}).items():
            skin["attachments"][slot + suffix] = {key: rebound(it, first_bone) for key, it in entries.items()}
    for name, groups in original["animations"].items():
        for group, targets in groups.items():
            rig["animations"][name][group].update({target + suffix: keys for target, keys in targets.items()})


def main():
    with open(sys.argv[1], encoding="utf-8") as file:
        original = json.load(file)
    rig = copy.deepcopy(original)
    for number in range(1, int(sys.argv[2])):
        add_copy(rig, original, f"#{number}")
    for number in range(1, int(sys.argv[3])):
        rig["animations"].update({f"{name}#{number}": rig["animations"][name] for name in original["animations"]})
    json.dump(rig, sys.stdout)


main()
