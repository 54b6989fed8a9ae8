package dev.kiln.renderer.gdx;

import com.badlogic.gdx.assets.AssetDescriptor;
import com.badlogic.gdx.assets.AssetLoaderParameters;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.assets.loaders.AsynchronousAssetLoader;
import com.badlogic.gdx.assets.loaders.FileHandleResolver;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.utils.Array;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lets an {@link AssetManager} load a {@link KilnAsset}. Only the upload of its pages takes the rendering thread. */
public final class KilnLoader extends AsynchronousAssetLoader<KilnAsset, AssetLoaderParameters<KilnAsset>> {
    private final PageDecoder decoder;
    /** Kept between the two steps. A manager loads one file at a time. */
    private @Nullable DecodedKiln decoded;

    public KilnLoader(FileHandleResolver resolver, PageDecoder decoder) {
        super(resolver);
        this.decoder = decoder;
    }

    /** After this, {@code assets.load("hero.kiln", KilnAsset.class)} works. */
    public static void register(AssetManager assets) {
        assets.setLoader(KilnAsset.class, new KilnLoader(assets.getFileHandleResolver(), PageDecoder.DEFAULT));
    }

    @Override
    public void loadAsync(
            AssetManager assets, String name, FileHandle file, @Nullable AssetLoaderParameters<KilnAsset> parameters) {
        decoded = DecodedKiln.of(file, decoder);
    }

    @Override
    public KilnAsset loadSync(
            AssetManager assets, String name, FileHandle file, @Nullable AssetLoaderParameters<KilnAsset> parameters) {
        DecodedKiln ready = Objects.requireNonNull(decoded);
        decoded = null;
        return new KilnAsset(ready);
    }

    @Override
    public void unloadAsync(
            AssetManager assets, String name, FileHandle file, @Nullable AssetLoaderParameters<KilnAsset> parameters) {
        if (decoded != null) {
            decoded.discard();
            decoded = null;
        }
    }

    /** None: the pages are the asset's own, since it premultiplies them. */
    @Override
    @SuppressWarnings("rawtypes") // As libGDX declares it.
    public @Nullable Array<AssetDescriptor> getDependencies(
            String name, FileHandle file, @Nullable AssetLoaderParameters<KilnAsset> parameters) {
        return null;
    }
}
