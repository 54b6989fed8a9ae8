package dev.kiln.renderer.gl;

import dev.kiln.image.Lwjgl;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.egl.EGL;
import org.lwjgl.egl.EGL10;
import org.lwjgl.egl.EGL12;
import org.lwjgl.egl.EGL14;
import org.lwjgl.egl.EGL15;
import org.lwjgl.egl.EXTDeviceEnumeration;
import org.lwjgl.egl.EXTDeviceQuery;
import org.lwjgl.egl.EXTPlatformDevice;
import org.lwjgl.opengl.GL;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/**
 * Makes an OpenGL 3.3 core context current with no window system. The platform is always named, so that EGL never
 * looks at {@code DISPLAY}: first each hardware device, then Mesa's surfaceless platform, then a software device. The
 * variable {@code KILN_GL_DEVICE} picks one device by its number.
 */
final class EglContext {
    private static final int PLATFORM_SURFACELESS_MESA = 0x31DD;
    private static final int MOST_DEVICES = 32;
    private static final long NONE = 0;

    private static final String CHOICE = "KILN_GL_DEVICE";
    /** Queries for a device's name, its render node and its card's file. A driver answers some of them. */
    private static final int[] NAME_QUERIES = {0x335F, 0x3377, 0x3233};

    private static volatile List<String> deviceNames = List.of();

    private record Display(int platform, long device) {}

    private EglContext() {}

    /** Known once {@link #makeCurrent} has run. */
    static List<String> deviceNames() {
        return deviceNames;
    }

    /** The context lasts as long as the process. */
    static void makeCurrent() {
        Lwjgl.configure();
        Configuration.OPENGL_EXPLICIT_INIT.set(true);
        Configuration.EGL_EXPLICIT_INIT.set(true);
        try {
            EGL.create();
        } catch (LinkageError | IllegalStateException e) {
            throw new UnsupportedOperationException("the EGL library cannot be loaded: " + e.getMessage());
        }
        for (Display display : displays()) {
            if (tryMakeCurrent(display)) {
                GL.create(EGL.getFunctionProvider());
                GL.createCapabilities();
                return;
            }
        }
        throw new UnsupportedOperationException(
                "EGL is installed, but none of its drivers gives OpenGL 3.3 without a window");
    }

    private static List<Display> displays() {
        String extensions = Objects.toString(EGL10.eglQueryString(NONE, EGL10.EGL_EXTENSIONS), "");
        List<Display> displays = new ArrayList<>();
        List<Display> software = new ArrayList<>();
        if (extensions.contains("EGL_EXT_platform_device") && EGL.getCapabilities().eglQueryDevicesEXT != NONE) {
            for (long device : devices()) {
                String features = EXTDeviceQuery.eglQueryDeviceStringEXT(device, EGL10.EGL_EXTENSIONS);
                boolean isSoftware = features != null && features.contains("EGL_MESA_device_software");
                (isSoftware ? software : displays).add(new Display(EXTPlatformDevice.EGL_PLATFORM_DEVICE_EXT, device));
            }
        }
        List<Display> devices =
                Stream.concat(displays.stream(), software.stream()).toList();
        deviceNames = devices.stream()
                .map(it -> software.contains(it) ? "the CPU" : nameOf(it.device))
                .toList();
        String chosen = System.getenv().getOrDefault(CHOICE, "").strip();
        if (!chosen.isEmpty()) {
            if (!chosen.matches("[0-9]{1,2}") || Integer.parseInt(chosen) >= devices.size()) {
                throw new UnsupportedOperationException(
                        CHOICE + " is \"" + chosen + "\", and no device has that number");
            }
            return List.of(devices.get(Integer.parseInt(chosen)));
        }
        if (extensions.contains("EGL_MESA_platform_surfaceless")) {
            displays.add(new Display(PLATFORM_SURFACELESS_MESA, NONE));
        }
        displays.addAll(software);
        return displays;
    }

    private static String nameOf(long device) {
        return IntStream.of(NAME_QUERIES)
                .mapToObj(query -> EXTDeviceQuery.eglQueryDeviceStringEXT(device, query))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("a GPU");
    }

    private static long[] devices() {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer found = stack.callocPointer(MOST_DEVICES);
            IntBuffer count = stack.ints(0);
            EXTDeviceEnumeration.eglQueryDevicesEXT(found, count);
            long[] devices = new long[count.get(0)];
            found.get(devices);
            return devices;
        }
    }

    /** LWJGL's own checks refuse the null device and null config that are needed here, hence the two raw calls. */
    private static boolean tryMakeCurrent(Display candidate) {
        long getDisplay = EGL.getCapabilities().eglGetPlatformDisplayEXT;
        long display =
                getDisplay == NONE ? NONE : JNI.callPPP(candidate.platform(), candidate.device(), NONE, getDisplay);
        try (MemoryStack stack = MemoryStack.stackPush()) {
            if (display == NONE || !EGL10.eglInitialize(display, stack.ints(0), stack.ints(0))) {
                return false;
            }
            IntBuffer attributes = stack.ints(
                    EGL15.EGL_CONTEXT_MAJOR_VERSION,
                    3,
                    EGL15.EGL_CONTEXT_MINOR_VERSION,
                    3,
                    EGL15.EGL_CONTEXT_OPENGL_PROFILE_MASK,
                    EGL15.EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                    EGL10.EGL_NONE);
            long createContext = EGL.getCapabilities().eglCreateContext;
            long context = EGL12.eglBindAPI(EGL14.EGL_OPENGL_API)
                    ? JNI.callPPPPP(display, NONE, NONE, MemoryUtil.memAddress(attributes), createContext)
                    : NONE;
            if (context != NONE && EGL10.eglMakeCurrent(display, NONE, NONE, context)) {
                return true;
            }
            EGL10.eglTerminate(display);
            return false;
        }
    }
}
