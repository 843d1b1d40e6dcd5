package ojstress;

/** Runs a case that may start threads, or get hold of its own, until a JVM would exit. */
final class Threads {
    private static final long POLL_MILLIS = 5;
    private static final long GRACE_MILLIS = 1000;
    /** A new thread joins the group of its maker, so this holds all of the program's. */
    private static final ThreadGroup GROUP = new ThreadGroup("main");

    private Threads() {}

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
