import java.util.*;

public class Main {
    static int depth(int n) {
        return n > 0 ? depth(n - 1) + 1 : 0;
    }

    public static void main(String[] args) {
        String habit = new Scanner(System.in).next();
        if (habit.equals("recurse")) {
            System.out.println(depth(1000000));
        } else if (habit.equals("hog")) {
            List<byte[]> blocks = new ArrayList<>();
            while (blocks.size() < 600) blocks.add(new byte[1 << 20]);
        } else if (habit.equals("flood")) {
            for (int i = 0; i < 200; i++) System.out.write(new byte[1 << 20], 0, 1 << 20);
        } else if (habit.equals("crash")) {
            throw new IllegalStateException("gave up");
        } else {
            System.out.println(habit);
        }
    }
}
