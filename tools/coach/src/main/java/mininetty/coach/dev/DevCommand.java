package mininetty.coach.dev;

import mininetty.coach.bugs.BugsCommand;
import mininetty.coach.docs.DocsCommand;
import mininetty.coach.mutants.MutantsCommand;
import picocli.CommandLine.Command;

/** Groups the authors' commands. */
@Command(
        name = "dev",
        description = "Commands for the workshop's authors.",
        subcommands = {
            StartersCommand.class,
            TestCommand.class,
            LadderCommand.class,
            BugsCommand.class,
            DocsCommand.class,
            MutantsCommand.class,
            FlakesCommand.class,
            RehearseCommand.class
        })
public final class DevCommand {}
