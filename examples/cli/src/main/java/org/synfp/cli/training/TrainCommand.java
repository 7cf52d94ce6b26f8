package org.synfp.cli.training;

import picocli.CommandLine.Command;

@Command(
    name = "train",
    description = "Trains a generator's network on a directory of prints.",
    subcommands = {TrainLearnedCommand.class, TrainPix2pixCommand.class, TrainGanCommand.class})
public final class TrainCommand {}
