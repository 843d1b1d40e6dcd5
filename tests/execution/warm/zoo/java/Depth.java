/** Prints how deep it can recurse, in a thread with as many kB of stack as its argument says. */
class Depth extends Thread {
    static int reached;

    Depth(long bytes) {
        super(null, null, "solver", bytes);
    }

    static void descend() {
        reached++;
        descend();
    }

    @Override
    public void run() {
        try {
            descend();
        } catch (StackOverflowError end) {
            System.out.println(reached);
        }
    }

    public static void main(String[] args) {
        new Depth(Long.parseLong(args[0]) << 10).start();
    }
}
