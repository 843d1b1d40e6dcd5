package ojstress;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.RandomAccessFile;

/**
 * One run of the program: its standard streams and how it ended.
 *
 * <p>The public members are what a rewritten program gets for {@code FileDescriptor.in}, {@code
 * FileDescriptor.out} and {@code System.exit}.
 */
public final class Case implements Runnable {
    private static final File INPUT = new File("/dev/fd/5");
    private static final File OUTPUT = new File("/dev/fd/6");
    private static final String OUTPUT_FILE = System.getProperty("ojstress.outputFile");
    private static final String ENCODING = System.getProperty("stdout.encoding", "UTF-8");
    private static final Exit EXIT = new Exit();

    public static FileDescriptor in;
    public static FileDescriptor out;
    private static Case current;

    private final EntryPoint entry;
    private final String[] arguments;
    private final FileInputStream stdin = new FileInputStream(INPUT);
    private final FileOutputStream stdout = new FileOutputStream(OUTPUT);
    private boolean mainThrew;
    private volatile boolean ended;
    private int status;
    private long outputBytes;
    private long outputFileBytes;

    private Case(EntryPoint entry, String[] arguments) throws IOException {
        this.entry = entry;
        this.arguments = arguments;
    }

    static Case begin(EntryPoint entry, String[] arguments) throws IOException {
        current = new Case(entry, arguments);
        in = current.stdin.getFD();
        out = current.stdout.getFD();
        // Buffered as the JVM's own are, so that what a cold run never flushes is lost here too.
        System.setIn(new BufferedInputStream(current.stdin));
        System.setOut(new PrintStream(new BufferedOutputStream(current.stdout), true, ENCODING));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        return current;
    }

    /** Whatever the program still does as its stack unwinds comes too late to count. */
    public static void exit(int code) {
        current.end(code & 0xFF);
        throw EXIT;
    }

    /** What the program's main thread does. */
    @Override
    public void run() {
        try {
            entry.call(arguments);
        } catch (ReflectiveOperationException | Error thrown) {
            mainThrew = true;
        }
    }

    boolean hasEnded() {
        return ended;
    }

    /** The point at which a JVM would exit by itself. */
    void endNaturally() {
        end(mainThrew ? 1 : 0);
    }

    void finish() throws IOException {
        endNaturally();
        stdin.close();
        stdout.close();
        if (outputFileLength() > outputFileBytes) { // It was flushed after System.exit.
            try (RandomAccessFile file = new RandomAccessFile(OUTPUT_FILE, "rw")) {
                file.setLength(outputFileBytes);
            }
        }
    }

    /** Of the file that the judge reads in place of standard output, if there is one. */
    private static long outputFileLength() {
        return OUTPUT_FILE.isEmpty() ? 0 : new File(OUTPUT_FILE).length();
    }

    synchronized int status() {
        return status;
    }

    synchronized long outputBytes() {
        return outputBytes;
    }

    private synchronized void end(int code) {
        if (!ended) {
            outputBytes = OUTPUT.length();
            outputFileBytes = outputFileLength();
            status = code;
            ended = true;
        }
    }

    /** An Error, so that {@code catch (Exception e)} lets it through. */
    private static final class Exit extends Error {
        private static final long serialVersionUID = 1;

        Exit() {
            super(null, null, false, false);
        }
    }
}
