import java.util.*;
import java.util.function.Supplier;

/** Uses its classes in the order that the input gives, and prints when each is initialised. */
public class Main {
    static final long BIG = 1L << 40;
    static final List<String> LOG = new ArrayList<>();

    static int log(String event) {
        LOG.add(event);
        return LOG.size();
    }

    static class Parent {
        static int inherited = log("Parent");
    }

    interface Plain {
        int[] COUNTS = {log("Plain")};
    }

    interface WithDefault {
        int ORDER = log("WithDefault");

        default void method() {}
    }

    interface Scaled {
        int[] FACTOR = {7};

        int value();

        default int scaled() {
            return value() * FACTOR[0]++;
        }
    }

    static class Child extends Parent implements Plain, WithDefault {
        static final String CONSTANT = "constant";
        static int own = log("Child");

        Child(int argument) {}
    }

    static class Lazy {
        static {
            log("Lazy");
        }

        static String call() {
            return "called";
        }
    }

    static class Bare {
        static long count;
        static double half;
        static char letter;
        static boolean seen;
        static Bare last;
    }

    static class Hen {
        static int value = Egg.value + 1;
    }

    static class Egg {
        static int value = Hen.value + 10;
    }

    static class Broken {
        static int value = 1 / (LOG.size() - LOG.size());
    }

    enum Colour {
        RED,
        GREEN {
            @Override
            public String toString() {
                return "green";
            }
        };

        int uses;
    }

    static Object use(int step) {
        switch (step) {
            case 0: return new Child(log("argument"));
            case 1: return Child.inherited++;
            case 2: return Child.CONSTANT + BIG;
            case 3: return Child.COUNTS[0]++;
            case 4: return Child.own += 1000;
            case 5: return ((Supplier<String>) Lazy::call).get();
            case 6: return ((Supplier<Lazy>) Lazy::new).get();
            case 7: return Hen.value + " " + Egg.value;
            case 8: return Egg.value + " " + Hen.value;
            case 9: return ((Scaled) () -> 2).scaled();
            default: return useMore(step);
        }
    }

    static Object useMore(int step) {
        switch (step) {
            case 100:
                String before = "" + Bare.count++ + Bare.half + (int) Bare.letter++ + Bare.seen;
                before += Bare.last == null;
                Bare.half = 0.5;
                Bare.seen = true;
                Bare.last = new Bare();
                return before;
            case 200:
                try {
                    return Broken.value;
                } catch (ExceptionInInitializerError | NoClassDefFoundError error) {
                    return error.getClass().getName();
                }
            case 300:
                Map<Colour, Integer> uses = new EnumMap<>(Colour.class);
                for (Colour colour : EnumSet.allOf(Colour.class)) uses.put(colour, colour.uses++);
                return uses + " " + (Colour.valueOf("RED") == Colour.RED);
            default:
                int wide = 0;
                for (Colour colour : Colour.values()) {
                    switch (colour) {
                        case RED: wide += 1000; break;
                        default: wide += Parent.inherited;
                    }
                }
                return wide;
        }
    }

    public static void main(String[] args) {
        for (Scanner steps = new Scanner(System.in); steps.hasNextInt(); ) {
            Object result = use(steps.nextInt());
            log(result instanceof Child || result instanceof Lazy ? "made" : result.toString());
        }
        System.out.println(LOG);
    }
}
