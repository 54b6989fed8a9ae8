package dev.kiln.check;

import dev.kiln.Internal;
import dev.kiln.asset.Asset;
import dev.kiln.work.Workers;
import java.util.EnumMap;
import java.util.Map;

/** The figures that {@code validate} holds against budgets, for an asset that is open already. */
@Internal
public final class AssetCosts {
    private AssetCosts() {}

    /** All but the file size. Without {@code played}, only those of the textures. */
    public static Map<Budget, Double> of(Asset asset, boolean played) {
        Findings findings = new Findings(asset.file(), new Expectations());
        AtlasCheck.measure(asset.textures(), findings);
        if (played) {
            RigCosts.measure(asset.rig(), findings);
            new PoseSurvey(asset.rig(), asset.places(), asset.textures().atlas(), findings).run(Workers.SERIAL);
        }
        Map<Budget, Double> costs = new EnumMap<>(Budget.class);
        findings.measurements().forEach(peak -> costs.put(peak.budget(), peak.value()));
        return costs;
    }
}
