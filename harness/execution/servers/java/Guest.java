package ojstress;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * Runs a rewritten program once for each of the supervisor's orders (../supervisor.md).
 *
 * <p>Arguments: {@code single} or {@code threads}, the main class, then every class in the order by
 * which {@link Statics} numbers them.
 *
 * <p>This package has no lambdas, as linking the first one slows the JVM's start.
 */
public final class Guest {
    private Guest() {}

    public static void main(String[] words) throws Exception {
        DataInputStream orders =
                new DataInputStream(new BufferedInputStream(new FileInputStream("/dev/fd/3")));
        OutputStream reports = new FileOutputStream("/dev/fd/4");
        boolean threads = words[0].equals("threads");
        try {
            Statics.load(Arrays.copyOfRange(words, 2, words.length));
            EntryPoint entry = new EntryPoint(Class.forName(words[1]));
            String thread = new File("/proc/thread-self").getCanonicalFile().getName();
            report(reports, "ready " + (threads ? "0" : thread));
            while (true) {
                Case run = Case.begin(entry, readArguments(orders));
                if (threads) {
                    Threads.run(run);
                } else {
                    run.run();
                }
                run.finish();
                Statics.reset();
                report(reports, "ended " + run.status() + " " + run.outputBytes());
            }
        } catch (Refusal refusal) {
            report(reports, "refused " + refusal.getMessage());
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private static String[] readArguments(DataInputStream orders) throws IOException {
        byte[] data = new byte[Integer.reverseBytes(orders.readInt())];
        orders.readFully(data);
        String[] pieces = new String(data, UTF_8).split("\0", -1);
        return Arrays.copyOf(pieces, pieces.length - 1);
    }

    private static void report(OutputStream reports, String text) throws IOException {
        reports.write(text.getBytes(UTF_8));
    }
}
