package mininetty.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import mininetty.kit.Await;
import mininetty.kit.NotOnNetty;
import mininetty.loop.Future;

/** Checks on the future of a call. */
@NotOnNetty("the example client")
final class RpcChecks {
    private RpcChecks() {}

    static String replyOf(Future<ByteBuffer> call) {
        return UTF_8.decode(Await.result("the call to get its reply", call)).toString();
    }

    static void assertOpen(String which, Future<?> call) {
        assertThat(call.isDone())
                .withFailMessage(() -> "Expected " + which + " to be open, but it has "
                        + (call.isSuccess() ? "succeeded" : "failed with " + call.cause()))
                .isFalse();
    }

    static Throwable awaitCause(String which, Future<?> call) {
        return Await.failure(which, Await.done("the failure of " + which, call));
    }

    /** Returns why the call has failed, without waiting. */
    static Throwable causeNow(String which, Future<?> call) {
        assertThat(call.isDone())
                .withFailMessage("Expected %s to have failed, but it is still open.", which)
                .isTrue();
        return Await.failure(which, call);
    }

    static void assertReleased(String which, WeakReference<?> call) {
        for (int i = 0; i < 5 && !call.refersTo(null); i++) {
            System.gc();
        }
        assertThat(call.refersTo(null))
                .withFailMessage("Something still refers to %s, so memory grows with each such call.", which)
                .isTrue();
    }
}
