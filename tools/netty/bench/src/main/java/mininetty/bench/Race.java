package mininetty.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import mininetty.bench.launch.Contender;
import mininetty.bench.launch.Jvms;
import mininetty.bench.trial.Timing;
import mininetty.bench.trial.Trial;

/** Measures the contenders of a row by turns, so that a machine that speeds up or slows down favours none. */
final class Race {
    private record Lane(Trial.Session session, Outcome outcome) {
        void runRound() throws InterruptedException {
            try {
                if (outcome.failure().isEmpty()) {
                    outcome.add(session.measure());
                }
            } catch (IOException e) {
                outcome.fail(e);
            }
        }
    }

    private Race() {}

    static Map<Contender, Outcome> run(Trial trial, List<Contender> contenders, Jvms jvms, Timing timing)
            throws IOException, InterruptedException {
        Map<Contender, Outcome> outcomes = new EnumMap<>(Contender.class);
        List<Lane> lanes = new ArrayList<>();
        try {
            for (Contender contender : contenders.stream().filter(trial::suits).toList()) {
                Outcome outcome = new Outcome();
                outcomes.put(contender, outcome);
                try {
                    lanes.add(new Lane(trial.open(contender, jvms, timing), outcome));
                } catch (IOException e) {
                    outcome.fail(e);
                }
            }
            for (int round = 0; round < trial.rounds(timing); round++) {
                for (Lane lane : lanes) {
                    lane.runRound();
                }
                Collections.rotate(lanes, 1);
            }
        } finally {
            for (Lane lane : lanes) {
                lane.session().close();
            }
        }
        return outcomes;
    }
}
