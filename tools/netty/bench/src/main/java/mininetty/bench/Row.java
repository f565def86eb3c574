package mininetty.bench;

import static mininetty.bench.server.Protocol.CHAT;
import static mininetty.bench.server.Protocol.ECHO;
import static mininetty.bench.server.Protocol.FRAMES;
import static mininetty.bench.server.Protocol.LINES;
import static mininetty.bench.server.Protocol.LINES_OFF_LOOP;
import static mininetty.bench.server.Protocol.PUSH;
import static mininetty.bench.server.Protocol.PUSH_FLUSHING;
import static mininetty.bench.server.Protocol.STRINGS;

import java.util.List;
import mininetty.bench.launch.Jdk;
import mininetty.bench.load.ChatLoad;
import mininetty.bench.load.ChurnLoad;
import mininetty.bench.load.EchoLoad;
import mininetty.bench.load.Traffic;
import mininetty.bench.server.Protocol;
import mininetty.bench.trial.IdleHeap;
import mininetty.bench.trial.InProcess;
import mininetty.bench.trial.StartUp;
import mininetty.bench.trial.Throughput;
import mininetty.bench.trial.Trial;

/** One piece of work to measure. A wide row has no target: it shows whether tuning for the others did harm. */
record Row(String name, String work, Target target, Trial trial) {
    private static final int KIB = 1024;

    static List<Row> all(Jdk jdk) {
        Target twice = Target.of(2);
        Target halfAgain = Target.of(1.5);
        Target level = Target.of(1);
        Target wide = Target.NONE;
        String lines = "Decode and write each line";
        String strings = "Lines through StringDecoder and StringEncoder";
        String frames = "Length-field frames, decoded and prepended";
        String chat = "Each line to every client, over two loops";
        String offLoop = "Lines, the handler on its own executor";
        String pieces = "Another thread writes a frame back in 32-byte pieces";
        return List.of(
                served("lines-128", lines, new Target(2.5, 2, false), LINES, 16, 32, 128),
                served("lines-64", lines, twice, LINES, 16, 32, 64),
                served("lines-16", lines, Target.of(1.35), LINES, 16, 32, 16),
                served("strings", strings, twice, STRINGS, 16, 32, 128),
                served("frames", frames, twice, FRAMES, 16, 32, 128),
                served("chat", chat, halfAgain, CHAT, 1000, 32, 1),
                served("push", pieces + ", flushing the last", halfAgain, PUSH, 16, 4 * KIB, 1),
                served("push-flush", pieces + ", flushing each", halfAgain, PUSH_FLUSHING, 16, 4 * KIB, 1),
                served("echo-64", "Echo", Target.PARITY, ECHO, 64, 64, 1),
                served("echo-1", "Echo", Target.PARITY, ECHO, 1, 64, 1),
                new Row(
                        "churn",
                        "Connect, echo 64 B and reset, 16 at once",
                        Target.PARITY,
                        new Throughput(new Traffic(ECHO, 16, 64, 1), ChurnLoad::new)),
                served("bulk", "Echo", Target.of(0.9), ECHO, 4, 64 * KIB, 1),
                new Row("start-up", "JVM start to first echoed byte", Target.of(3), new StartUp()),
                new Row("idle-heap", "Heap per idle connection, at 9,000", halfAgain, new IdleHeap(9000)),
                new Row("promise", "Create, listen, complete", Target.of(3), new InProcess("promise", false)),
                new Row(
                        "pipeline",
                        "An event through 8 different handlers",
                        jdk.feature() < 25 ? twice : halfAgain,
                        new InProcess("pipeline", false)),
                new Row("execute-1", "Tasks from one other thread", level, new InProcess("execute", true)),
                new Row("execute-3", "Tasks from three other threads", level, new InProcess("executeFromThree", true)),
                new Row(
                        "timers",
                        "Schedule and cancel, 100,000 pending",
                        level,
                        new InProcess("cancelNewTimer", false)),
                served("executor", offLoop, wide, LINES_OFF_LOOP, 16, 32, 64),
                served("executor-1", offLoop, wide, LINES_OFF_LOOP, 64, 32, 1),
                served("lines-1", lines, wide, LINES, 64, 32, 1),
                served("lines-4000", lines, wide, LINES, 4, 20, 4000),
                served("lines-long", lines, wide, LINES, 16, 1500, 24),
                served("lines-crowd", lines, wide, LINES, 1000, 100, 8),
                served("strings-long", strings, wide, STRINGS, 16, 700, 10),
                served("frames-5k", frames, wide, FRAMES, 16, 5000, 7),
                served("frames-300k", frames, wide, FRAMES, 4, 300_000, 1),
                served("chat-burst", chat, wide, CHAT, 100, 200, 16),
                served("echo-crowd", "Echo", wide, ECHO, 2000, 256, 1),
                served("echo-4k", "Echo", wide, ECHO, 32, 4 * KIB, 1),
                served("bulk-1m", "Echo", wide, ECHO, 2, KIB * KIB, 1),
                new Row(
                        "timers-old",
                        "Cancel a random one of 100,000 timers, and schedule another",
                        wide,
                        new InProcess("cancelOldTimer", false)));
    }

    private static Row served(
            String name, String work, Target target, Protocol protocol, int connections, int size, int depth) {
        Traffic traffic = new Traffic(protocol, connections, size, depth);
        String shape = work + ": " + size + " B, depth " + depth + ", connections " + connections;
        return new Row(name, shape, target, new Throughput(traffic, protocol == CHAT ? ChatLoad::new : EchoLoad::new));
    }

    /** Says whether a word on the command line picks this row: its name or its group. */
    boolean answersTo(String word) {
        return word.equals(name) || word.equals("all") || word.equals(group());
    }

    String group() {
        return Double.isNaN(target.overNio()) ? "wide" : "targets";
    }
}
