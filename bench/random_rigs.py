"""Makes a seeded Spine skeleton of independent groups of constrained bones, or compares two pose files by group."""
import json
import math
import random
import sys

INHERITS = ["onlyTranslation", "noRotationOrReflection", "noScale", "noScaleOrReflection"]
PARTS = ["rotate", "x", "y", "scaleX", "scaleY", "shearY"]
# Each bone's parent: two arms on a base, and a target beside them.
PARENTS = {"base": None, "a": "base", "b": "a", "c": "b", "d": "base", "e": "d", "t": None}


class Maker:
    def __init__(self, version):
        self.version = version
        self.new = version >= "4.3"
        self.old = version < "4.0"
        self.dice = random.Random(version)
        self.rig = {"skeleton": {"spine": version + ".99"}, "bones": [{"name": "root"}], "slots": []}
        self.shapes, self.keys, self.animations = {}, {}, {}
        self.order = 0

    def number(self, low, high):
        return round(self.dice.uniform(low, high), 2)

    def sometimes(self, chance):
        return self.dice.random() < chance

    def mix(self):
        return self.dice.choice([0, 1, 1, self.number(0.1, 0.9), self.number(0.1, 0.9)])

    def scale(self):
        return self.number(0.6, 1.5) * (-1 if self.sometimes(0.2) else 1)

    def bone(self, name, parent):
        bone = {"name": name, "parent": parent, "length": self.number(20, 60), "x": self.number(-20, 60),
                "y": self.number(-30, 30), "rotation": self.number(-170, 170)}
        if self.sometimes(0.4):
            bone["scaleX"] = self.scale()
            bone["scaleY"] = bone["scaleX"] if self.sometimes(0.4) else self.scale()
        if self.sometimes(0.15):
            bone.update(shearX=self.number(-20, 20), shearY=self.number(-20, 20))
        if self.sometimes(0.15):
            bone["inherit" if self.version >= "4.2" else "transform"] = self.dice.choice(INHERITS)
        self.rig["bones"].append(bone)
        turn = "angle" if self.old else "value"
        self.keys[name] = {"rotate": [{turn: 0}, {"time": 1, turn: self.number(-90, 90)}],
                           "translate": [{}, {"time": 1, "x": self.number(-30, 30), "y": self.number(-30, 30)}]}

    def ik(self, group):
        bones = self.dice.choice(["a", "b", "ab", "bc", "de"])
        thickness = {"scaleY": self.dice.choice(["none", "uniform", "volume"])} if self.new else {
            "uniform": self.sometimes(0.4)}
        return {"bones": [group + b for b in bones], "target": group + "t", "mix": self.mix(),
                "softness": self.dice.choice([0, self.number(1, 30)]), "bendPositive": self.sometimes(0.5),
                "compress": self.sometimes(0.3), "stretch": self.sometimes(0.3), **thickness}

    def transform(self, group):
        bones, source = self.dice.choice([("a", "t"), ("b", "e"), ("bd", "t"), ("e", "c"), ("c", "t")])
        made = {"bones": [group + b for b in bones], "source" if self.new else "target": group + source,
                "rotation": self.number(-40, 40), "x": self.number(-20, 20), "y": self.number(-20, 20),
                "scaleX": self.number(0, 0.3), "scaleY": self.number(0, 0.3), "shearY": self.number(-10, 10)}
        mixes = ["rotateMix", "translateMix", "scaleMix", "shearMix"] if self.old else [
            "mix" + part[0].upper() + part[1:] for part in PARTS]
        made.update({name: self.mix() for name in mixes})
        flags = ["localSource", "localTarget", "additive", "clamp"] if self.new else ["local", "relative"]
        made.update({flag: self.sometimes(0.35) for flag in flags})
        if self.new:
            made["properties"] = {part: {"offset": self.number(0, 0.2), "to": {part: {
                "offset": self.number(0.2, 0.5), "max": self.number(1, 40), "scale": self.number(0.5, 1.2)}}}
                for part in PARTS}
        if self.old and made["local"]:
            # Here the web runtime of 3.x is known to differ from the Java one, which Kiln follows.
            made.update(scaleMix=0, shearMix=made["shearMix"] if made["relative"] else 0)
        return made

    def path(self, group):
        slot = "%sp%d" % (group, self.order)
        self.rig["slots"].append({"name": slot, "bone": group + "t", "attachment": "p"})
        self.shapes[slot] = {"p": {"type": "path", "vertexCount": 9, "lengths": [90, 200, 330],
                                   "closed": self.sometimes(0.4), "constantSpeed": self.sometimes(0.6),
                                   "vertices": [self.number(-100, 100) for _ in range(18)]}}
        spacing = self.dice.choice(["length", "fixed", "percent"] + ([] if self.old else ["proportional"]))
        fixed = self.sometimes(0.4) and not self.old  # The reference lends 3.x the path solver of 4.0.
        mixes = ["rotateMix", "translateMix"] if self.old else ["mixRotate", "mixX", "mixY"]
        return {"bones": [group + b for b in self.dice.choice(["a", "ab", "abc", "ad"])],
                "slot" if self.new else "target": slot, "positionMode": "fixed" if fixed else "percent",
                "position": self.number(-0.2, 1.1) * (200 if fixed else 1), "spacingMode": spacing,
                "spacing": self.number(0.05, 0.4) * (1 if spacing in ("percent", "proportional") else 60),
                "rotateMode": self.dice.choice(["tangent", "chain", "chainScale"]),
                "rotation": self.dice.choice([0, self.number(-40, 40)]), **{name: self.mix() for name in mixes}}

    def physics(self, group):
        made = {"bone": group + self.dice.choice("abcde"), "fps": self.dice.choice([25, 45, 60, 120]),
                "limit": self.dice.choice([20, 5000]), "inertia": self.number(0.2, 0.9), "mix": self.mix(),
                "strength": self.number(40, 150), "damping": self.number(0.7, 0.95), "mass": self.number(0.5, 3),
                "wind": self.number(-3, 3), "gravity": self.number(-3, 3),
                **{part: self.dice.choice([0, self.number(0.2, 1)]) for part in ["x", "y", "rotate", "scaleX", "shearX"]}}
        if self.new:
            made["scaleY"] = self.dice.choice(["none", "uniform", "volume"])
        return made

    def slider(self, group):
        name = "slid%d" % self.order
        self.animations[name] = {"bones": {group + self.dice.choice("abcde"): {
            "rotate": [{}, {"time": 1, "value": self.number(-200, 200)}],
            "scale": [{"time": 0.2}, {"time": 1, "x": self.scale(), "y": self.scale()}]}}}
        driver = {"bone": group + "t", "property": self.dice.choice(PARTS), "local": self.sometimes(0.5),
                  "from": self.number(-1, 1), "to": self.number(0, 1), "scale": self.number(-0.02, 0.02)}
        return {"animation": name, "mix": self.mix(), "additive": self.sometimes(0.4), "loop": self.sometimes(0.4),
                **(driver if self.sometimes(0.7) else {"time": self.number(0, 1.5)})}

    def group(self, index):
        kinds = ["ik", "transform", "path"] + ["physics"] * (self.version >= "4.2") + ["slider"] * self.new
        chosen = [self.dice.choice(kinds) for _ in range(self.dice.choice([1, 1, 2, 3]))]
        group = "%d-%s." % (index, "-".join(chosen))
        for name, parent in PARENTS.items():
            self.bone(group + name, group + parent if parent else "root")
        for kind in chosen:
            made = {"name": group + str(self.order), **getattr(self, kind)(group)}
            made.update({"type": kind} if self.new else {"order": self.order})
            self.rig.setdefault("constraints" if self.new else kind, []).append(made)
            self.order += 1


def make(version, groups, rig_file, at_file):
    maker = Maker(version)
    for index in range(int(groups)):
        maker.group(index)
    maker.rig["skins"] = [{"name": "default", "attachments": maker.shapes}]
    maker.rig["animations"] = {"move": {"bones": maker.keys}, **maker.animations}
    with open(rig_file, "w") as out:
        json.dump(maker.rig, out, separators=(",", ":"))
    with open(at_file, "w") as out:
        json.dump({"samples": [{"animation": "move", "time": frame / 60} for frame in (7, 31, 53)]}, out)


def compare(version, theirs_file, ours_file):
    worst = {}
    with open(theirs_file) as theirs, open(ours_file) as ours:
        pairs = zip(json.load(theirs)["samples"], json.load(ours)["samples"])
    for expected, actual in pairs:
        for name, world in expected["bones"].items():
            other = actual["bones"][name]
            # As in compare-poses, a matrix counts as a point 50 units from the bone.
            error = max(math.dist(world[4:], other[4:]), 50 * math.dist(world[:4], other[:4]))
            group = name.split(".")[0]
            worst[group] = max(worst.get(group, 0), error)
    del worst["root"]
    others = [group for group, error in worst.items() if error > 0.05]
    print("| %s | %d | %d | %s |" % (version, len(worst), len(worst) - len(others), ", ".join(others)))


if __name__ == "__main__":
    {"make": make, "compare": compare}[sys.argv[1]](*sys.argv[2:])
