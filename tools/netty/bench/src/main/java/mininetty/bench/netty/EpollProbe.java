package mininetty.bench.netty;

import io.netty.channel.epoll.Epoll;

/** Says, by its exit code, whether Netty's native transport loads on this machine. */
public final class EpollProbe {
    private EpollProbe() {}

    public static void main(String[] args) {
        System.exit(Epoll.isAvailable() ? 0 : 1);
    }
}
