package mininetty.channel.nio;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.util.AttributeKey;

/** Tells a Recorder what RecordingPipeline tells it in chapter 3. */
final class RecordingHandler extends ChannelInboundHandlerAdapter {
    static final AttributeKey<Recorder> RECORDER = AttributeKey.valueOf("recorder");

    private final Recorder recorder;

    RecordingHandler(Recorder recorder) {
        this.recorder = recorder;
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
        if (message instanceof Channel child) {
            ChannelFixturesOnNetty.newPipeline(child);
        }
        recorder.recordRead(message);
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
        recorder.recordNotice("userEventTriggered", event);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
        recorder.recordNotice("exceptionCaught", cause);
    }

    @Override
    public void handlerAdded(ChannelHandlerContext ctx) {
        recorder.record("handlerAdded");
    }

    @Override
    public void channelRegistered(ChannelHandlerContext ctx) {
        recorder.record("channelRegistered");
    }

    @Override
    public void channelActive(ChannelHandlerContext ctx) {
        recorder.record("channelActive");
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext ctx) {
        recorder.record("channelReadComplete");
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext ctx) {
        recorder.record("channelWritabilityChanged");
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
        recorder.record("channelInactive");
    }

    @Override
    public void channelUnregistered(ChannelHandlerContext ctx) {
        recorder.record("channelUnregistered");
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext ctx) {
        recorder.record("handlerRemoved");
    }
}
