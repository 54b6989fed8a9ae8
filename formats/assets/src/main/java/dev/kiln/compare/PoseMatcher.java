package dev.kiln.compare;

import dev.kiln.compare.PoseErrors.Measure;
import dev.kiln.compare.PoseErrors.Reading;
import dev.kiln.compare.PoseRecord.Draw;
import dev.kiln.diagnostic.Words;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Compares single poses, matching bones and slots by name. */
final class PoseMatcher {
    /** How much of a pose both sides can be asked to have. */
    enum Scope {
        EVERYTHING,
        /** A pose file has no masks, paths, points or boxes, and may have no bones. */
        RECORDED,
        /** A baked rig has bones of its own, and keeps only the vertices that are seen. */
        VISIBLE_VERTICES
    }

    /** Bakers leave out what is about this faint, so such a slot may be missing on either side. */
    private static final float FAINT_ALPHA = 0.02f;

    private final Scope scope;
    private final PoseErrors errors;
    private final List<Draw> wanted = new ArrayList<>();
    private final List<Draw> got = new ArrayList<>();

    PoseMatcher(Scope scope, PoseErrors errors) {
        this.scope = scope;
        this.errors = errors;
    }

    void compare(PoseRecord expected, PoseRecord actual, PoseLocation spot) {
        if (scope != Scope.VISIBLE_VERTICES && !expected.boneNames.isEmpty()) {
            compareBones(expected, actual, spot);
        }
        select(expected, wanted);
        select(actual, got);
        if (!sameSlots()) {
            pairUp(spot);
        }
        double worst = 0;
        String worstSlot = null;
        for (int i = 0; i < wanted.size(); i++) {
            double distance = compareDraw(wanted.get(i), got.get(i), spot);
            if (distance > worst) {
                worst = distance;
                worstSlot = wanted.get(i).slot;
            }
        }
        errors.addPose(new Reading(worst, worstSlot == null ? spot : spot.withPart("slot", worstSlot)));
    }

    private void compareBones(PoseRecord expected, PoseRecord actual, PoseLocation spot) {
        Map<String, Integer> places = expected.boneNames.equals(actual.boneNames) ? null : new LinkedHashMap<>();
        for (int i = 0; places != null && i < actual.boneNames.size(); i++) {
            places.put(actual.boneNames.get(i), i);
        }
        double worstGap = errors.worst(Measure.MATRIX).error();
        double worstDistance = errors.worst(Measure.BONE).error();
        for (int i = 0; i < expected.boneNames.size(); i++) {
            String name = expected.boneNames.get(i);
            Integer other = places == null ? null : places.remove(name);
            if (places != null && other == null) {
                errors.mismatch("bone " + name, spot.withPart("bone", name) + " is missing");
                continue;
            }
            int e = PoseRecord.BONE_SIZE * i;
            int a = PoseRecord.BONE_SIZE * (other == null ? i : other);
            double gap = 0;
            for (int cell = 0; cell < 4; cell++) {
                gap = PoseErrors.larger(gap, Math.abs(expected.bones[e + cell] - actual.bones[a + cell]));
            }
            double dx = expected.bones[e + 4] - actual.bones[a + 4];
            double dy = expected.bones[e + 5] - actual.bones[a + 5];
            double distance = Math.sqrt(dx * dx + dy * dy);
            if (!(gap <= worstGap && distance <= worstDistance)) {
                note(Measure.MATRIX, gap, spot, "bone", name);
                note(Measure.BONE, distance, spot, "bone", name);
            }
        }
        if (places != null) {
            places.keySet().forEach(name -> errors.mismatch("bone " + name, spot.withPart("bone", name) + " is extra"));
        }
    }

    private void note(Measure measure, double error, PoseLocation spot, String kind, String name) {
        if (orInfinite(error) > errors.worst(measure).error()) {
            errors.note(measure, new Reading(orInfinite(error), spot.withPart(kind, name)));
        }
    }

    /** So that NaN can never pass. */
    private static double orInfinite(double error) {
        return Double.isNaN(error) ? Double.POSITIVE_INFINITY : error;
    }

    private void select(PoseRecord pose, List<Draw> selected) {
        selected.clear();
        for (Draw draw : pose.draws) {
            if (scope == Scope.EVERYTHING || draw.textured && (scope == Scope.RECORDED || draw.alpha() > 0)) {
                selected.add(draw);
            }
        }
    }

    private boolean sameSlots() {
        boolean same = wanted.size() == got.size();
        for (int i = 0; same && i < wanted.size(); i++) {
            same = wanted.get(i).slot.equals(got.get(i).slot);
        }
        return same;
    }

    /** Reports what only one side shows, and a different order; leaves the two lists with the same slots in turn. */
    private void pairUp(PoseLocation spot) {
        Map<String, Draw> wantedBySlot = bySlot(wanted);
        Map<String, Draw> gotBySlot = bySlot(got);
        dropUnmatched(wantedBySlot, gotBySlot, spot, "is empty, but should show ");
        dropUnmatched(gotBySlot, wantedBySlot, spot, "should be empty, but shows ");
        wanted.clear();
        got.clear();
        Iterator<String> gotOrder = gotBySlot.keySet().iterator();
        for (Draw draw : wantedBySlot.values()) {
            String inItsPlace = gotOrder.next();
            if (!inItsPlace.equals(draw.slot)) {
                errors.mismatch(
                        "order " + spot.animation(),
                        spot.withPart("slot", inItsPlace) + " is drawn where \"" + draw.slot + "\" should be");
            }
            wanted.add(draw);
            got.add(Objects.requireNonNull(gotBySlot.get(draw.slot)));
        }
    }

    private static Map<String, Draw> bySlot(List<Draw> draws) {
        Map<String, Draw> bySlot = new LinkedHashMap<>();
        draws.forEach(draw -> bySlot.put(draw.slot, draw));
        return bySlot;
    }

    private void dropUnmatched(Map<String, Draw> own, Map<String, Draw> others, PoseLocation spot, String problem) {
        for (Draw draw : List.copyOf(own.values())) {
            if (!others.containsKey(draw.slot)) {
                own.remove(draw.slot);
                if (scope != Scope.VISIBLE_VERTICES || draw.alpha() >= FAINT_ALPHA) {
                    mismatch(spot, draw, problem + "\"" + draw.attachment + "\"");
                }
            }
        }
    }

    /** Returns the distance of the worst vertex. */
    private double compareDraw(Draw expected, Draw actual, PoseLocation spot) {
        if (scope != Scope.VISIBLE_VERTICES && !compareAppearance(expected, actual, spot)) {
            return 0;
        }
        // A baker may add vertices after the source's, for the trimmed part of a region.
        if (expected.vertexCount != actual.vertexCount && scope != Scope.VISIBLE_VERTICES) {
            mismatch(spot, expected, "has " + actual.vertexCount + " vertices, not " + expected.vertexCount);
            return 0;
        }
        double worstSquared = 0;
        for (int i = 0; i < 2 * Math.min(expected.vertexCount, actual.vertexCount); i += 2) {
            double dx = (double) expected.vertices[i] - actual.vertices[i];
            double dy = (double) expected.vertices[i + 1] - actual.vertices[i + 1];
            worstSquared = PoseErrors.larger(worstSquared, dx * dx + dy * dy);
        }
        return orInfinite(Math.sqrt(worstSquared));
    }

    /** Returns whether both show the same attachment. */
    private boolean compareAppearance(Draw expected, Draw actual, PoseLocation spot) {
        if (!expected.attachment.equals(actual.attachment)) {
            mismatch(spot, expected, "shows \"" + actual.attachment + "\", not \"" + expected.attachment + "\"");
            return false;
        }
        // A sequence and plain attachments that draw the same regions are alike.
        boolean bothCountFrames = scope != Scope.EVERYTHING || expected.frame >= 0 && actual.frame >= 0;
        if (bothCountFrames && expected.frame != actual.frame) {
            mismatch(spot, expected, "shows frame " + actual.frame + " of its sequence, not " + expected.frame);
        } else if (scope == Scope.EVERYTHING && !expected.region.equals(actual.region)) {
            mismatch(spot, expected, "draws the region \"" + actual.region + "\", not \"" + expected.region + "\"");
        } else if (expected.blend != actual.blend) {
            mismatch(spot, expected, "blends as " + Words.id(actual.blend) + ", not " + Words.id(expected.blend));
        }
        double gap = 0;
        for (int channel = 0; expected.textured && channel < expected.tint.length; channel++) {
            gap = PoseErrors.larger(gap, Math.abs(expected.tint[channel] - actual.tint[channel]));
        }
        note(Measure.COLOR, gap, spot, "slot", expected.slot);
        return true;
    }

    private void mismatch(PoseLocation spot, Draw draw, String problem) {
        errors.mismatch("slot " + draw.slot + " " + spot.animation(), spot.withPart("slot", draw.slot) + " " + problem);
    }
}
