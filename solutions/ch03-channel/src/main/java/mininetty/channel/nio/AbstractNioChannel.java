package mininetty.channel.nio;

import java.io.IOException;
import java.nio.channels.NetworkChannel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.util.function.Function;
import mininetty.channel.AbstractChannel;
import mininetty.channel.Channel;
import mininetty.channel.ChannelPipeline;
import mininetty.loop.Log;
import mininetty.loop.Tasks;
import org.jspecify.annotations.Nullable;

/** What server channels and connections share: a selection key, and the reads that follow readiness. Loop only. */
public abstract class AbstractNioChannel extends AbstractChannel {
    /** After this many messages the other channels get their turn, however much more this one has. */
    static final int MAX_READS_PER_PASS = 16;

    private final SelectableChannel socket;

    /** OP_READ for a connection, OP_ACCEPT for a server channel. */
    private final int readOp;

    private @Nullable SelectionKey key;

    /** What the channel waits for. It is kept here as well as in the key, so that it survives a change of loop. */
    private int interestOps;

    /** Whether {@code read()} has been called since the last message. */
    private boolean readRequested;

    AbstractNioChannel(
            @Nullable Channel parent,
            Function<Channel, ChannelPipeline> newPipeline,
            SelectableChannel socket,
            int readOp) {
        super(parent, newPipeline);
        this.socket = socket;
        this.readOp = readOp;
    }

    /** Returns the next message, or null if there is none now. Never blocks. */
    abstract @Nullable Object readMessage() throws IOException;

    /** Tells whether another {@link #readMessage} is worth a system call, given the message that the last one gave. */
    abstract boolean mayHaveMoreAfter(Object message);

    /** Runs after each pass of reads, with the exception that ended it, if one did. */
    abstract void afterReadPass(@Nullable IOException failure);

    /** The selector says that a connect has ended, one way or the other. */
    void connectReady() {}

    /** The selector says that the socket, which was full, has room. */
    void writeReady() {}

    /** The selector says that there is something to read or to accept. */
    final void readReady() {
        // A handler may have lost interest since the select.
        if (hasInterest(readOp)) {
            readPass();
        }
    }

    /**
     * Makes the {@code socket} non-blocking and registers it with the {@link #loop()}'s selector, for the
     * {@code interestOps} so far and with this channel attached. Keeps the {@code key}.
     */
    @Override
    protected void doRegister() throws IOException {
        // STEP 3.2: Get a key from the selector.
        socket.configureBlocking(false);
        key = socket.register(loop().selector(), interestOps, this);
    }

    /**
     * One pass of reads. Each message ({@link #readMessage}) clears {@code readRequested} and is then fired as
     * {@code channelRead}. The pass ends at a null, an IOException, MAX_READS_PER_PASS messages, or when
     * {@link #keepReadingAfter} says no. However it ends, {@code channelReadComplete} fires once, and
     * {@link #finishReadPass} comes last, with the exception or null.
     */
    private void readPass() {
        // STEP 3.4: Read what is there, but leave time for the others.
        IOException failure = null;
        try {
            for (int count = 0; count < MAX_READS_PER_PASS; count++) {
                Object message = readMessage();
                if (message == null) {
                    break;
                }
                readRequested = false;
                pipeline().fireChannelRead(message);
                if (!keepReadingAfter(message)) {
                    break;
                }
            }
        } catch (IOException e) {
            failure = e;
        }
        pipeline().fireChannelReadComplete();
        finishReadPass(failure);
    }

    private boolean keepReadingAfter(Object message) {
        // The handler may have closed or deregistered the channel.
        return hasValidKey() && isAutoRead() && mayHaveMoreAfter(message);
    }

    private void finishReadPass(@Nullable IOException failure) {
        afterReadPass(failure);
        stopReadingUnlessWanted();
    }

    /** Tells whether a pass may go on after a message: only with auto-read, as one {@code read()} is good for one. */
    private boolean isAutoRead() {
        // STEP 3.10: Ask the configuration. [until then: return true;]
        return config().isAutoRead();
    }

    /** Drops the interest in {@code readOp}, unless auto-read is on or a {@code read()} is still to be answered. */
    private void stopReadingUnlessWanted() {
        // STEP 3.10: Unread bytes would wake the selector again and again. [until then: nothing]
        if (!readRequested && !config().isAutoRead()) {
            setInterest(readOp, false);
        }
    }

    /**
     * Turned on: asks for a {@link #read()}, which any thread may do. Turned off: on the loop ({@link #runOnLoop}),
     * withdraws the request that auto-read had made ({@code readRequested}) and calls {@link #stopReadingUnlessWanted}.
     */
    @Override
    protected void autoReadChanged(boolean on) {
        // STEP 3.10: Start or stop reading.
        if (on) {
            read();
        } else {
            runOnLoop(() -> {
                readRequested = false;
                stopReadingUnlessWanted();
            });
        }
    }

    /** Cancels the {@code key}, if there is one. The socket stays open. */
    @Override
    protected void doDeregister() {
        // STEP 3.14: Leave the selector.
        if (key != null) {
            key.cancel();
        }
    }

    @Override
    protected void doBeginRead() {
        readRequested = true;
        // A selector may call a socket that is not yet bound or connected "ready", and reading it would throw.
        setInterest(readOp, isActive());
    }

    @Override
    protected final void fireChannelActiveOnce() {
        if (readRequested) {
            doBeginRead();
        }
        super.fireChannelActiveOnce();
    }

    @Override
    protected void doClose() throws IOException {
        socket.close();
    }

    /** Starts or stops waiting for one of the {@code SelectionKey.OP_} operations. */
    final void setInterest(int op, boolean wanted) {
        int ops = wanted ? interestOps | op : interestOps & ~op;
        if (ops != interestOps) {
            interestOps = ops;
            if (key != null && key.isValid()) {
                key.interestOps(ops);
            }
        }
    }

    final boolean hasInterest(int op) {
        return (interestOps & op) != 0;
    }

    private boolean hasValidKey() {
        return key != null && key.isValid();
    }

    /** Closes the channel after a failure of our own, such as running out of memory. */
    final void abort(Throwable cause) {
        closeNow(cause);
        Log.warn(AbstractNioChannel.class, "Closed a channel that could not be served", cause);
    }

    final void closeAtOnce() {
        closeNow(null);
    }

    /** Closes the channel if it has nothing left to send. A loop that is shutting down calls this in each pass. */
    void closeWhenFlushed() {
        closeAtOnce();
    }

    /** Runs the task on the channel's loop: at once if this is the loop. Any thread may call this. */
    final void runOnLoop(Runnable task) {
        if (unsafe().inEventLoop()) {
            task.run();
        } else {
            runAsTask(task);
        }
    }

    /** Runs the task behind those that are queued, on whichever loop has the channel by then. */
    final void runAsTask(Runnable task) {
        // A loop closes its channels as it ends, which settles whatever a rejected task was for.
        Tasks.executeOrElse(unsafe().executor(), task, shutDown -> {});
    }

    @Override
    protected final void invokeLater(Runnable task) {
        if (eventLoopOrNull() instanceof NioEventLoop loop) {
            loop.runAfterNextSelect(task);
        } else {
            task.run();
        }
    }

    final NioEventLoop loop() {
        if (eventLoop() instanceof NioEventLoop loop) {
            return loop;
        }
        throw new IllegalStateException("a NIO channel needs a NioEventLoop, not " + eventLoop());
    }

    @Override
    public boolean isOpen() {
        return socket.isOpen();
    }

    @Override
    protected NetworkChannel socketForOptions() {
        return (NetworkChannel) socket;
    }
}
