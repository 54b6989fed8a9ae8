"""Compares what Laya's engine draws with what it should. See the script "laya" beside this file."""
import json
import math
import os
import re
import sys

TOLERANCE = 0.5
# Laya leaves out a region that is fainter than this.
FAINTEST = 0.01
# In seconds: the most that an editor adds by rounding a key's time to four decimals.
ROUNDING = 0.00005


def samples(path):
    with open(path, encoding="utf-8") as file:
        return json.load(file)["samples"]


def times(fps, laya):
    """Each frame's own time, which the recording rounds, and then a moment later."""
    at = [{"skin": it["skin"], "animation": it["animation"], "time": it["frame"] / int(fps) + late}
          for it in samples(laya) for late in (0, ROUNDING)]
    json.dump({"samples": at}, sys.stdout)
    return True


def errors(wanted, got):
    """The worst vertex and the worst alpha of one frame; infinite if it draws other things."""
    drawn = {draw["slot"] for draw in got["draws"]}
    expected = [it for it in wanted["draws"] if it["slot"] in drawn or it["color"][3] > FAINTEST + 0.001]
    if [it["slot"] for it in expected] != [it["slot"] for it in got["draws"]]:
        return math.inf, math.inf
    vertex = alpha = 0
    for one, other in zip(expected, got["draws"]):
        first, second = one["vertices"], other["vertices"]
        # The frames of a sequence are named after their regions, and an image's second tint is "name#2".
        name = re.sub(r"#\d+$", "", other["attachment"])
        if len(first) != len(second) or ("frame" not in one and one["attachment"] != name):
            return math.inf, math.inf
        alpha = max(alpha, abs(one["color"][3] - other["color"][3]))
        vertex = max([vertex] + [math.dist(first[i:i + 2], second[i:i + 2]) for i in range(0, len(first), 2)])
    return vertex, alpha


def skeleton(name, fps, sk, spine, laya):
    """A jump that was keyed on a frame belongs to that frame, also where its time was rounded up past it."""
    wanted = samples(spine)
    results, jumps = [], 0
    for on_frame, after, got in zip(wanted[0::2], wanted[1::2], samples(laya), strict=True):
        result = errors(on_frame, got)
        if result[0] > TOLERANCE or result[1] > FAINTEST:
            result = errors(after, got)
            jumps += 1
        results.append(result)
    vertex, alpha = (max(column) for column in zip(*results))
    size = os.path.getsize(sk) / 1000
    print(f"| {name} | {size:.0f} kB | {fps} Hz | {len(results)} | {jumps} | {vertex:.3f} | {alpha:.4f} |")
    return vertex <= TOLERANCE and alpha <= FAINTEST


def atlas(title, laya):
    names = [draw["attachment"] for sample in samples(laya) for draw in sample["draws"]]
    numbers = [int(re.findall(r"\d+", name)[-1]) for name in names]
    ordered = len(numbers) > 10 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    print(f"| `{title}` | {len(names)} | {'yes' if ordered else 'no'} |")
    return ordered


if __name__ == "__main__":
    command = {"times": times, "skeleton": skeleton, "atlas": atlas}[sys.argv[1]]
    sys.exit(0 if command(*sys.argv[2:]) else 1)
