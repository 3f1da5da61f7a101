package dev.backprop.toolbox;

/**
 * What {@code adapt} gives.
 *
 * @param net the net after the last step
 * @param run each step's outputs, from before the net learned from that step
 */
public record Adapted(Net net, Simulated run) {}
