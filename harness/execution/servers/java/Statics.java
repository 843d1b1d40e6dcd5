package ojstress;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Initialises each of the program's classes on its first use in a case, as the JVM does once in a
 * cold run (JVM specification, 5.5), and undoes that when the case is over.
 */
public final class Statics {
    private static final String INITIALISER = "ojstress$clinit";
    private static final String[] ENUM_CACHES = {"enumConstants", "enumConstantDirectory"};
    private static final Map<Class<?>, Statics> BY_CLASS = new HashMap<>();
    private static Statics[] byNumber;

    private final Class<?> type;
    private final List<Slot> slots = new ArrayList<>();
    private Method initialiser;
    private boolean hasDefaultMethods;
    private volatile boolean ready;
    private boolean begun;
    private boolean failed;

    private Statics(Class<?> type) throws NoSuchFieldException {
        this.type = type;
        for (Method method : type.getDeclaredMethods()) {
            int access = method.getModifiers();
            hasDefaultMethods |= !Modifier.isAbstract(access) && !Modifier.isStatic(access);
            if (method.getName().equals(INITIALISER)) {
                method.setAccessible(true);
                initialiser = method;
            }
        }
        for (Field field : type.getDeclaredFields()) {
            int access = field.getModifiers();
            // Rewriting leaves only constants final.
            if (Modifier.isStatic(access) && !Modifier.isFinal(access)) {
                slots.add(new Slot(field, null));
            }
        }
        if (type.isEnum()) {
            for (String cache : ENUM_CACHES) {
                slots.add(new Slot(Class.class.getDeclaredField(cache), type));
            }
        }
    }

    static void load(String[] names) throws ReflectiveOperationException {
        byNumber = new Statics[names.length];
        for (int number = 0; number < names.length; number++) {
            byNumber[number] = new Statics(Class.forName(names[number]));
            BY_CLASS.put(byNumber[number].type, byNumber[number]);
        }
    }

    /** Rewritten code calls this wherever it may use a class for the first time. */
    public static void require(int number) {
        Statics statics = byNumber[number];
        if (!statics.ready) {
            statics.initialise();
        }
    }

    static void require(Class<?> type) {
        Statics statics = BY_CLASS.get(type);
        if (statics != null) {
            statics.initialise();
        }
    }

    static void reset() throws IllegalAccessException {
        for (Statics statics : byNumber) {
            statics.ready = statics.begun = statics.failed = false;
            for (Slot slot : statics.slots) {
                slot.clear();
            }
        }
    }

    /** Other threads wait on the lock. The initialising thread passes it, and finds `begun`. */
    private synchronized void initialise() {
        if (failed) {
            throw new NoClassDefFoundError("Could not initialize class " + type.getName());
        }
        if (begun) {
            return;
        }
        begun = true;
        try {
            if (!type.isInterface()) {
                require(type.getSuperclass());
                requireInterfaces(type);
            }
            runInitialiser();
            ready = true;
        } finally {
            failed = !ready;
        }
    }

    private static void requireInterfaces(Class<?> type) {
        for (Class<?> parent : type.getInterfaces()) {
            Statics statics = BY_CLASS.get(parent);
            if (statics != null) {
                requireInterfaces(parent);
                if (statics.hasDefaultMethods) {
                    statics.initialise();
                }
            }
        }
    }

    private void runInitialiser() {
        try {
            if (initialiser != null) {
                initialiser.invoke(null);
            }
        } catch (ReflectiveOperationException wrapper) {
            Throwable cause = wrapper.getCause();
            throw cause instanceof Error ? (Error) cause : new ExceptionInInitializerError(cause);
        }
    }

    /** A field that a case may set. */
    private static final class Slot {
        private final Field field;
        private final Object owner;
        private final Object zero;

        Slot(Field field, Object owner) {
            field.setAccessible(true);
            this.field = field;
            this.owner = owner;
            zero = Array.get(Array.newInstance(field.getType(), 1), 0);
        }

        void clear() throws IllegalAccessException {
            field.set(owner, zero);
        }
    }
}
