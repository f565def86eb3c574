package mininetty.example;

import static org.assertj.core.api.Assertions.assertThat;

import mininetty.kit.Contract;
import mininetty.kit.Step;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

@Step(value = "2.1", title = "Greet")
class Step01GreetTest {
    @Test
    @DisplayName("the server greets")
    @Contract("T2")
    void greets() {
        assertThat(EchoServer.greeting()).isEqualTo("listening 7");
    }
}
