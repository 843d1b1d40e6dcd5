import java.util.*;

/** Each class does one thing that would outlast a warm case. */
class Main {
    public static void main(String[] args) {
        Locale.setDefault(Locale.GERMANY);
    }
}

class Hook {
    void run() { Runtime.getRuntime().addShutdownHook(null); }
}

class Halt {
    void run() { Runtime.getRuntime().halt(0); }
}

class Property {
    void run() { System.setProperty("line.separator", ""); }
}

class Reflection {
    void run() throws Exception { Class.forName("Main"); }
}

class Subprocess {
    void run() { new ProcessBuilder("true"); }
}

class Logging {
    void run() { java.util.logging.Logger.getGlobal(); }
}

class Inherited extends Thread {
    public void run() { setDefaultUncaughtExceptionHandler(null); }
}
