package mininetty.pipeline;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Objects;
import mininetty.channel.ChannelHandlerContext;

/** Handles messages of type {@code I}, and passes all others on. */
public abstract class SimpleChannelInboundHandler<I> extends ChannelInboundHandlerAdapter {
    private final Class<?> messageType;

    /** Reads the type from the declaration, as in {@code extends SimpleChannelInboundHandler<String>}. */
    protected SimpleChannelInboundHandler() {
        messageType = erase(typeArgument(getClass()));
    }

    protected SimpleChannelInboundHandler(Class<? extends I> messageType) {
        this.messageType = messageType;
    }

    protected abstract void channelRead0(ChannelHandlerContext ctx, I message) throws Exception;

    @Override
    @SuppressWarnings("unchecked") // isInstance has checked it.
    public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
        if (messageType.isInstance(message)) {
            channelRead0(ctx, (I) message);
        } else {
            ctx.fireChannelRead(message);
        }
    }

    /** Follows {@code I} down to {@code subclass}, through any generic classes in between. */
    private static Type typeArgument(Class<?> subclass) {
        if (subclass == SimpleChannelInboundHandler.class) {
            return subclass.getTypeParameters()[0];
        }
        Class<?> parent = Objects.requireNonNull(subclass.getSuperclass());
        Type inherited = typeArgument(parent);
        int index = List.<Type>of(parent.getTypeParameters()).indexOf(inherited);
        return index >= 0 && subclass.getGenericSuperclass() instanceof ParameterizedType declared
                ? declared.getActualTypeArguments()[index]
                : inherited;
    }

    private static Class<?> erase(Type type) {
        if (type instanceof ParameterizedType generic) {
            return erase(generic.getRawType());
        }
        if (type instanceof Class<?> plain) {
            return plain;
        }
        throw new IllegalStateException("cannot tell which class " + type + " is; pass it to the constructor");
    }
}
