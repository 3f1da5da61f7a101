package dev.backprop.toolbox;

/**
 * What {@code sim} gives.
 *
 * @param y the outputs
 * @param xf the last input delay states, from which a later run can go on
 * @param af the last layer delay states
 */
public record Simulated(Signals y, Signals xf, Signals af) {}
