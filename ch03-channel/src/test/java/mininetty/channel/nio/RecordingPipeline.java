package mininetty.channel.nio;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.SocketAddress;
import mininetty.channel.Channel;
import mininetty.channel.ChannelPipeline;
import mininetty.channel.ChannelPromise;
import mininetty.kit.NotOnNetty;

/**
 * Stands in for chapter 4. Events go to a {@link Recorder}. Requests hop to the loop and go straight to
 * {@link Channel.Unsafe}, so {@code channel.close()} in a test means {@code unsafe.close(promise)} on the loop.
 */
@NotOnNetty("a channel that is given its pipeline")
final class RecordingPipeline implements InvocationHandler {
    private final Channel channel;
    private final Recorder recorder;
    private boolean handlerAdded;

    private RecordingPipeline(Channel channel, Recorder recorder) {
        this.channel = channel;
        this.recorder = recorder;
    }

    static ChannelPipeline of(Channel channel, Recorder recorder) {
        Class<?>[] types = {ChannelPipeline.class};
        return (ChannelPipeline)
                Proxy.newProxyInstance(types[0].getClassLoader(), types, new RecordingPipeline(channel, recorder));
    }

    @Override
    public Object invoke(Object pipeline, Method method, Object[] args) {
        Channel.Unsafe unsafe = channel.unsafe();
        ChannelPromise promise = args != null && args[args.length - 1] instanceof ChannelPromise last ? last : null;
        switch (method.getName()) {
            case "bind" -> request(() -> unsafe.bind((SocketAddress) args[0], promise));
            case "connect" -> request(() -> unsafe.connect((SocketAddress) args[0], (SocketAddress) args[1], promise));
            case "read" -> request(unsafe::beginRead);
            case "write" -> request(() -> unsafe.write(args[0], promise));
            case "flush" -> request(unsafe::flush);
            case "writeAndFlush" ->
                request(() -> {
                    unsafe.write(args[0], promise);
                    unsafe.flush();
                });
            case "close" -> request(() -> unsafe.close(promise));
            case "deregister" -> request(() -> unsafe.deregister(promise));
            case "invokePendingHandlerAdded" -> addHandlerOnce();
            case "removeHandlersAfterClose" -> removeHandler();
            case "fireChannelRegistered" -> recorder.record("channelRegistered");
            case "fireChannelActive" -> activate();
            case "fireChannelRead" -> recorder.recordRead(args[0]);
            case "fireChannelReadComplete" -> recorder.record("channelReadComplete");
            case "fireChannelWritabilityChanged" -> recorder.record("channelWritabilityChanged");
            case "fireUserEventTriggered" -> recorder.recordNotice("userEventTriggered", args[0]);
            case "fireExceptionCaught" -> recorder.recordNotice("exceptionCaught", args[0]);
            case "fireChannelInactive" -> recorder.record("channelInactive");
            case "fireChannelUnregistered" -> recorder.record("channelUnregistered");
            case "toString" -> {
                return "RecordingPipeline";
            }
            default -> throw new AssertionError("A channel has no need to call pipeline." + method.getName());
        }
        return promise == null ? pipeline : promise;
    }

    private void request(Runnable operation) {
        if (channel.unsafe().inEventLoop()) {
            operation.run();
        } else {
            channel.unsafe().executor().execute(operation);
        }
    }

    private void addHandlerOnce() {
        if (!handlerAdded) {
            handlerAdded = true;
            recorder.record("handlerAdded");
        }
    }

    private void removeHandler() {
        if (handlerAdded) {
            recorder.record("handlerRemoved");
        }
    }

    private void activate() {
        recorder.record("channelActive");
        // The first read() is the pipeline's to ask for.
        if (channel.config().isAutoRead()) {
            channel.read();
        }
    }
}
