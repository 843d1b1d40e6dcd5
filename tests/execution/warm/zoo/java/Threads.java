import java.util.Scanner;
import java.util.concurrent.*;

/** Prints the sum of two numbers, or fails to, with threads as its argument says. */
class Threads {
    static void solve() {
        Scanner in = new Scanner(System.in);
        System.out.println(in.nextInt() + in.nextInt());
    }

    static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException interrupted) {
            throw new IllegalStateException(interrupted);
        }
    }

    static Thread start(boolean daemon, Runnable body) {
        Thread thread = new Thread(null, body, "solver", 1 << 28);
        thread.setDaemon(daemon);
        thread.start();
        return thread;
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "big stack":
                start(false, Threads::solve);
                break;
            case "outlives main":
                Thread main = Thread.currentThread();
                start(false, () -> {
                    while (main.isAlive()) pause(1);
                    start(false, Threads::solve);
                });
                break;
            case "pool":
                ExecutorService pool = Executors.newFixedThreadPool(2);
                pool.execute(Threads::solve);
                pool.shutdown();
                break;
            case "interrupts itself":
                pause(1);
                solve();
                Thread.currentThread().interrupt();
                break;
            case "thread crashes":
                start(false, () -> { throw new IllegalStateException(); });
                break;
            case "main crashes":
                start(false, Threads::solve);
                throw new IllegalStateException();
            case "thread exits":
                start(false, () -> { solve(); System.exit(4); }).join();
                System.out.println("too late");
                break;
            case "daemon is awaited":
                start(true, Threads::solve).join();
                break;
            case "daemon stays":
                start(true, () -> pause(60_000));
                break;
            case "work":
                start(false, () -> {
                    int state = 0;
                    for (int left = new Scanner(System.in).nextInt(); left > 0; left--) {
                        state = state * 31 + (state >>> 7) + 1;
                    }
                    System.out.println(state);
                });
                break;
            default:
                pause(60_000);
        }
    }
}
