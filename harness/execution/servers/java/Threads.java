package ojstress;

/** Runs a case that may start threads, or get hold of its own, until a JVM would exit. */
public final class Threads {
    private static final long POLL_MILLIS = 5;
    private static final long GRACE_MILLIS = 1000;
    /** A new thread joins the group of its maker, so this holds all of the program's. */
    private static final ThreadGroup GROUP = new ThreadGroup("main");

    private static final long RESERVED_BYTES = 96 << 10;
    private static final long SMALL_STACK_BYTES = 16 << 20;

    private Threads() {}

    /**
     * The stack that a thread gets here, if the program asks for {@code bytes}: so much less that a
     * recursion which overflows in a cold run does here too. warm/java.py has the reasons, and the
     * same rule for the default size.
     */
    public static long stackShare(long bytes) {
        if (bytes <= 0) {
            return bytes;
        }
        long small = Math.min(bytes, SMALL_STACK_BYTES);
        return Math.min(bytes, RESERVED_BYTES + small / 16 + (bytes - small) / 4);
    }

    static void run(Case run) throws InterruptedException, Refusal {
        new Thread(GROUP, run, "main").start();
        for (Thread thread; !run.hasEnded() && (thread = anyAlive(false)) != null; ) {
            thread.join(POLL_MILLIS);
        }
        run.endNaturally();
        // An exit would kill the rest. Here they must end by themselves, before the next case.
        long deadline = System.nanoTime() + GRACE_MILLIS * 1_000_000;
        for (Thread thread; (thread = anyAlive(true)) != null; ) {
            if (System.nanoTime() - deadline > 0) {
                throw new Refusal("it leaves a thread running when it exits");
            }
            thread.join(POLL_MILLIS);
        }
    }

    private static Thread anyAlive(boolean daemonsToo) {
        Thread[] threads = new Thread[4];
        int count;
        while ((count = GROUP.enumerate(threads)) == threads.length) {
            threads = new Thread[2 * count];
        }
        for (int index = 0; index < count; index++) {
            if (daemonsToo || !threads[index].isDaemon()) {
                return threads[index];
            }
        }
        return null;
    }
}
