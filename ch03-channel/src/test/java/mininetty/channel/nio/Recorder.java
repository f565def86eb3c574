package mininetty.channel.nio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static mininetty.channel.nio.ChannelFixtures.arrayOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import mininetty.channel.Channel;
import mininetty.channel.ChannelPromise;
import mininetty.kit.Await;
import mininetty.kit.Events;

/** What one channel has told its pipeline. The events carry the names of the handler methods that they will reach. */
final class Recorder {
    final Events events = new Events();

    /** What came with each channelRead. */
    final BlockingQueue<Object> messages = new LinkedBlockingQueue<>();

    /** What came with each exceptionCaught and userEventTriggered. */
    final BlockingQueue<Object> notices = new LinkedBlockingQueue<>();

    private final Map<String, Runnable> reactions = new ConcurrentHashMap<>();

    /** Plays the handler: runs the reaction inside each such event. */
    void on(String event, Runnable reaction) {
        reactions.put(event, reaction);
    }

    /** Like {@link #on}, for the next such event only. */
    void once(String event, Runnable reaction) {
        on(event, () -> {
            reactions.remove(event);
            reaction.run();
        });
    }

    void record(String event) {
        events.add(event);
        react(event);
    }

    void recordRead(Object message) {
        events.add("channelRead");
        messages.add(message);
        react("channelRead");
    }

    void recordNotice(String event, Object notice) {
        notices.add(notice);
        record(event);
    }

    private void react(String event) {
        reactions.getOrDefault(event, () -> {}).run();
    }

    /** Returns a promise of the channel that puts {@code name} among the events when it is done. */
    ChannelPromise promise(Channel channel, String name) {
        ChannelPromise promise = channel.newPromise();
        promise.addListener(done -> record(done.isSuccess() ? name : name + " failed"));
        return promise;
    }

    Object nextMessage() {
        return Await.next("a channelRead", messages);
    }

    /** Takes messages until they add up to {@code count} bytes or more. */
    byte[] nextBytes(int count) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        while (all.size() < count) {
            byte[] content = arrayOf(nextMessage());
            assertThat(content).as("the readable bytes of a channelRead").isNotEmpty();
            all.writeBytes(content);
        }
        return all.toByteArray();
    }

    void expectText(String text) {
        assertThat(new String(nextBytes(text.length()), UTF_8))
                .as("the bytes read")
                .isEqualTo(text);
    }

    /** Returns the number of channelReads before each channelReadComplete. */
    List<Integer> readsPerPass() {
        List<Integer> passes = new ArrayList<>();
        int reads = 0;
        for (String event : events) {
            if (event.equals("channelRead")) {
                reads++;
            } else if (event.equals("channelReadComplete")) {
                passes.add(reads);
                reads = 0;
            }
        }
        return passes;
    }
}
