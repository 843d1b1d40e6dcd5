package 백준.그래프;

import java.awt.Point;
import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.function.IntConsumer;

/** Reads two numbers and prints their sum, or fails to, in the way that its argument names. */
public class 두_수의_합 {
    static BufferedReader boundAtLoad = new BufferedReader(new InputStreamReader(System.in));
    static StringBuilder answer = new StringBuilder();
    static int total;

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "statics":
                for (String word : boundAtLoad.readLine().split(" ")) total += Integer.parseInt(word);
                System.out.println(answer.append(total));
                break;
            case "scanner and lambda":
                Scanner scanner = new Scanner(System.in);
                Point pair = new Point(scanner.nextInt(), scanner.nextInt());
                List.of(pair).forEach(p -> System.out.printf("%s%n", "" + (p.x + p.y)));
                break;
            case "closed streams":
                try (PrintWriter out = new PrintWriter(System.out); InputStream in = System.in) {
                    out.println(sum(in));
                }
                System.out.println("too late");
                break;
            case "descriptors":
                try (InputStream in = new FileInputStream(FileDescriptor.in);
                        Writer out = new FileWriter(FileDescriptor.out)) {
                    out.write(sum(in) + "\n");
                }
                break;
            case "device paths":
                try (PrintWriter out = new PrintWriter("/dev/stdout")) {
                    out.println(sum(new FileInputStream("/dev/stdin")));
                }
                break;
            case "replaced streams":
                System.setIn(new ByteArrayInputStream(System.in.readAllBytes()));
                System.out.println(sum(System.in));
                System.setOut(System.err);
                System.out.println("debugging");
                break;
            case "exit":
                try {
                    System.out.println(sum(System.in));
                    System.exit(0);
                } catch (Throwable caught) {
                    System.out.println("caught");
                } finally {
                    System.out.println("finally");
                }
                break;
            case "exit code":
                System.out.println(sum(System.in));
                IntConsumer exit = System::exit;
                exit.accept(256 + 3);
                break;
            case "unflushed writer":
                new PrintWriter(System.out).println(sum(System.in));
                break;
            case "unflushed byte":
                System.out.write('0' + sum(System.in));
                break;
            case "crash after the answer":
                System.out.println(sum(System.in));
                throw new IllegalStateException();
            case "input.txt":
                System.setIn(new FileInputStream("input.txt"));
                break;
            case "leaves a file":
                Files.createFile(Path.of("output.txt"));
                System.out.println(sum(System.in));
                break;
            case "deep recursion":
                System.out.println(descend(1_000_000) + sum(System.in));
                break;
            case "korean":
                System.out.println("합: " + sum(System.in));
                break;
            case "random":
                System.out.println(new Random().nextLong() + " " + Math.random());
                break;
            case "echo":
                System.in.transferTo(System.out);
                break;
            case "work":
                for (long left = sum(System.in); left > 0; left--) total = total * 31 + (total >>> 7) + 1;
                System.out.println(total);
                break;
            case "spin":
                while (true) total++;
            case "flood":
                while (true) System.out.println("flood".repeat(1000));
            case "hog":
                System.out.println(new long[80 << 20].length);
                break;
            default:
                System.out.print(Files.readString(Path.of(args[0])));
        }
    }

    static int sum(InputStream in) throws IOException {
        StringTokenizer words = new StringTokenizer(new String(in.readAllBytes()));
        return Integer.parseInt(words.nextToken()) + Integer.parseInt(words.nextToken());
    }

    static int descend(int depth) {
        return depth == 0 ? 0 : descend(depth - 1);
    }
}
