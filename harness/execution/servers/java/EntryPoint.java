package ojstress;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** The main method that the {@code java} command would call. */
final class EntryPoint {
    /** From this version on, main need not be public or static, nor have a parameter. */
    private static final int FLEXIBLE_MAIN_VERSION = 25;

    private final Class<?> type;
    private final Method main;

    EntryPoint(Class<?> type) throws Refusal {
        this.type = type;
        Method withArguments = find(type, String[].class);
        main = withArguments != null ? withArguments : find(type);
        if (main == null || !isLaunchable(main)) {
            throw new Refusal("it has no `public static void main(String[])`");
        }
        main.setAccessible(true);
    }

    void call(String[] arguments) throws ReflectiveOperationException {
        Statics.require(type);
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(!Modifier.isPrivate(constructor.getModifiers()));
            instance = constructor.newInstance();
        }
        main.invoke(instance, main.getParameterCount() == 0 ? null : new Object[] {arguments});
    }

    private static Method find(Class<?> type, Class<?>... parameters) {
        try {
            return type.getDeclaredMethod("main", parameters);
        } catch (NoSuchMethodException absent) {
            return type.getSuperclass() == null ? null : find(type.getSuperclass(), parameters);
        }
    }

    private static boolean isLaunchable(Method main) {
        int access = main.getModifiers();
        if (main.getReturnType() != void.class || Modifier.isPrivate(access)) {
            return false;
        }
        boolean publicStatic = Modifier.isPublic(access) && Modifier.isStatic(access);
        return publicStatic && main.getParameterCount() == 1
                || Runtime.version().feature() >= FLEXIBLE_MAIN_VERSION;
    }
}
