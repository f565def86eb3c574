package mininetty.example;

import java.util.concurrent.CountDownLatch;
import mininetty.tally.Tally;

/** Stands in for a server: it prints its arguments and waits to be stopped, or with --exit N ends at once. */
public class EchoServer {
    public static void main(String[] args) throws InterruptedException {
        if (args.length == 2 && args[0].equals("--exit")) {
            System.exit(Integer.parseInt(args[1]));
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("stopped cleanly")));
        System.out.println(greeting() + " " + String.join(" ", args));
        new CountDownLatch(1).await();
    }

    static String greeting() {
        // STEP 2.1: Greet.
        Tally tally = new Tally();
        tally.add(7);
        return "listening " + tally.total();
    }
}
