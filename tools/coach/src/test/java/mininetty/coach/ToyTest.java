package mininetty.coach;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a toy workshop of its own. */
public abstract class ToyTest {
    protected Toy toy;

    @BeforeEach
    void copyTheToy(@TempDir Path folder) throws IOException {
        toy = Toy.in(folder);
    }
}
