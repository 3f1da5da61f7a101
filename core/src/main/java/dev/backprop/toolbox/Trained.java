package dev.backprop.toolbox;

/** What {@code train} gives: {@code [net, tr]}. */
public record Trained(Net net, TrainingRecord tr) {}
