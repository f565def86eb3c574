package mininetty.channel.nio;

import static mininetty.todo.Todo.todo;
import static mininetty.todo.Todo.todoLater;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.AlreadyConnectedException;
import java.nio.channels.ConnectionPendingException;
import java.nio.channels.NotYetConnectedException;
import java.nio.channels.SelectionKey;
import java.util.Objects;
import java.util.function.Function;
import mininetty.channel.Channel;
import mininetty.channel.ChannelFuture;
import mininetty.channel.ChannelInputShutdownEvent;
import mininetty.channel.ChannelOption;
import mininetty.channel.ChannelOutboundBuffer;
import mininetty.channel.ChannelPipeline;
import mininetty.channel.ChannelPromise;
import mininetty.channel.SocketChannel;
import mininetty.loop.Tasks;
import org.jspecify.annotations.Nullable;

/** A TCP connection, made or accepted. It holds no buffer of its own: bytes pass through its loop's. */
public class NioSocketChannel extends AbstractNioChannel implements SocketChannel {
    /** After this many writes to the socket the other channels get their turn, however much more it would take. */
    private static final int WRITE_SPIN_COUNT = 16;

    private final java.nio.channels.SocketChannel socket;
    private boolean endOfStream;

    /** Whether the peer has sent bytes that were discarded because the loop is shutting down. */
    private boolean inputDiscarded;

    private volatile boolean inputShutdown;
    private @Nullable ConnectAttempt attempt;

    /** Opens a socket that is yet to be connected. */
    public NioSocketChannel(Function<Channel, ChannelPipeline> newPipeline) {
        this(null, newPipeline, openSocket());
    }

    /** Wraps one of the JDK's sockets, such as one that {@code parent} has accepted. */
    public NioSocketChannel(
            @Nullable Channel parent,
            Function<Channel, ChannelPipeline> newPipeline,
            java.nio.channels.SocketChannel socket) {
        super(parent, newPipeline, socket, SelectionKey.OP_READ);
        this.socket = socket;
        // We batch with flush(), so the kernel's own batching would only add delay.
        config().setOption(ChannelOption.TCP_NODELAY, true);
    }

    private static java.nio.channels.SocketChannel openSocket() {
        try {
            return java.nio.channels.SocketChannel.open();
        } catch (IOException e) {
            throw new UncheckedIOException("could not open a socket: " + e.getMessage(), e);
        }
    }

    /**
     * Reads once from the {@code socket} into the loop's {@link NioEventLoop#readBuffer()}, and returns the bytes in a
     * ByteBuffer that the receiver may keep. Returns null if there are none; at end of stream, sets
     * {@code endOfStream} too.
     */
    @Override
    @Nullable
    Object readMessage() throws IOException {
        // TODO 3.5: Read some bytes, and give them a buffer of their own.
        throw todo("3.5");
    }

    @Override
    boolean mayHaveMoreAfter(Object message) {
        // A read that did not fill the buffer has emptied the socket.
        return ((ByteBuffer) message).capacity() >= loop().readBuffer().capacity();
    }

    @Override
    protected void doWrite(ChannelOutboundBuffer outbound) throws IOException {
        if (socket.isBlocking()) {
            // Not registered yet. The first select after that will bring us back.
            setInterest(SelectionKey.OP_WRITE, true);
        }
        // While the socket is full, trying is a wasted system call: writeReady will come.
        if (!hasInterest(SelectionKey.OP_WRITE)) {
            writeUntilFull(outbound);
        }
    }

    /**
     * Calls {@link #writeOnce} until no flushed write is left, which a listener may change at any time.
     *
     * <p>If the socket is full, waits for OP_WRITE ({@link #setInterest}). If it is not, but WRITE_SPIN_COUNT calls
     * were not enough, goes on with {@link #flush0} in a later task ({@link #runAsTask}).
     */
    private void writeUntilFull(ChannelOutboundBuffer outbound) throws IOException {
        // TODO 3.8: Go on from where the socket stopped.
        todoLater("3.8");
        writeOnce(outbound);
    }

    /** Makes one write to the socket, and returns false if the socket is full. */
    boolean writeOnce(ChannelOutboundBuffer outbound) throws IOException {
        return outbound.writeTo(socket, loop().writeBuffer());
    }

    /** The socket has room again: stops waiting for that, and sends more ({@link #flush0}). */
    @Override
    void writeReady() {
        // TODO 3.8: Resume the flush.
        throw todo("3.8");
    }

    /**
     * A failure fires {@code exceptionCaught}, and then counts as {@code endOfStream}. End of stream closes the channel
     * ({@link #closeNow}), unless it is open and allows half-closure: then it sets {@code inputShutdown}, stops waiting
     * for OP_READ, and fires the {@link ChannelInputShutdownEvent}.
     */
    @Override
    void afterReadPass(@Nullable IOException failure) {
        // TODO 3.12: Deal with a peer that will send no more.
        todoLater("3.12");
        if (endOfStream) closeNow(null);
    }

    @Override
    protected void doConnect(SocketAddress remote, @Nullable SocketAddress local, ChannelPromise promise) {
        if (isActive()) {
            promise.tryFailure(new AlreadyConnectedException());
        } else if (attempt != null) {
            promise.tryFailure(new ConnectionPendingException());
        } else {
            attempt = new ConnectAttempt(this, promise);
            attempt.start(remote, local);
        }
    }

    @Override
    void connectReady() {
        Objects.requireNonNull(attempt).finish();
    }

    /** Starts to connect, and tells whether that has succeeded already. */
    boolean beginConnect(SocketAddress remote) throws IOException {
        // For "any address" the JDK would look up this machine's name, which can block.
        if (remote instanceof InetSocketAddress inet
                && !inet.isUnresolved()
                && inet.getAddress().isAnyLocalAddress()) {
            return socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), inet.getPort()));
        }
        return socket.connect(remote);
    }

    /** Tells whether the connect has succeeded. */
    boolean finishConnect() throws IOException {
        return socket.finishConnect();
    }

    @Override
    protected void doClose() throws IOException {
        try {
            super.doClose();
        } finally {
            if (attempt != null) {
                attempt.abandon();
            }
        }
    }

    /**
     * Closing a socket with unread input resets the connection, and the peer loses what it has not received yet. So
     * input is discarded from now on, and a peer that has sent any gets end of stream and is left to close first.
     */
    @Override
    void closeWhenFlushed() {
        try {
            if (isActive()) {
                discardInput();
            }
            if (outbound().isEmpty() && inputDiscarded && !endOfStream) {
                shutdownOutputNow();
            } else if (outbound().isEmpty()) {
                closeNow(null);
            }
        } catch (IOException e) {
            closeNow(e);
        }
    }

    private void discardInput() throws IOException {
        inputShutdown = true;
        setInterest(SelectionKey.OP_READ, false);
        for (int count = 0; count < MAX_READS_PER_PASS && readMessage() != null; count++) {
            inputDiscarded = true;
        }
    }

    @Override
    public ChannelFuture shutdownOutput() {
        ChannelPromise promise = newPromise();
        promise.setUncancellable();
        Runnable shutDown = () -> {
            try {
                shutdownOutputNow();
                promise.trySuccess();
            } catch (IOException | NotYetConnectedException e) {
                promise.tryFailure(e);
            }
        };
        if (unsafe().inEventLoop()) {
            shutDown.run();
        } else {
            Tasks.executeOrElse(unsafe().executor(), shutDown, promise::tryFailure);
        }
        return promise;
    }

    private void shutdownOutputNow() throws IOException {
        socket.shutdownOutput();
        outbound().close(null);
    }

    @Override
    protected void doBind(SocketAddress local) throws IOException {
        socket.bind(local);
    }

    @Override
    protected void doBeginRead() {
        if (!inputShutdown) {
            super.doBeginRead();
        }
    }

    @Override
    protected boolean canWrite(Object message) {
        return message instanceof ByteBuffer;
    }

    @Override
    public boolean isActive() {
        return socket.isConnected() && isOpen();
    }

    @Override
    public boolean isInputShutdown() {
        return inputShutdown || !isActive();
    }

    @Override
    public boolean isOutputShutdown() {
        return outbound().isClosed() || !isActive();
    }

    // The old Socket view still knows the addresses after a close, which is when a handler wants to log them.
    @Override
    public @Nullable InetSocketAddress localAddress() {
        return (InetSocketAddress) socket.socket().getLocalSocketAddress();
    }

    @Override
    public @Nullable InetSocketAddress remoteAddress() {
        return (InetSocketAddress) socket.socket().getRemoteSocketAddress();
    }
}
