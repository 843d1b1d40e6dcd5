// A right solution, written the way most are.
import java.io.*;
import java.util.*;

public class Main {
    static int[] jump = new int[101], rolls = new int[101];

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer line = new StringTokenizer(in.readLine());
        int pairs = Integer.parseInt(line.nextToken()) + Integer.parseInt(line.nextToken());
        for (int i = 0; i < pairs; i++) {
            line = new StringTokenizer(in.readLine());
            jump[Integer.parseInt(line.nextToken())] = Integer.parseInt(line.nextToken());
        }
        Queue<Integer> cells = new ArrayDeque<>();
        cells.add(1);
        while (!cells.isEmpty()) {
            int cell = cells.poll();
            for (int next = cell + 1; next <= cell + 6 && next <= 100; next++) {
                int end = jump[next] > 0 ? jump[next] : next;
                if (rolls[end] > 0) continue;
                rolls[end] = rolls[cell] + 1;
                cells.add(end);
            }
        }
        System.out.println(rolls[100]);
    }
}
