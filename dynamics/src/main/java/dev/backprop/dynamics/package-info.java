/**
 * Networks and equations as dynamical systems. Describe a {@link
 * dev.backprop.dynamics.DynamicalSystem}, and simulate and analyse it with {@link
 * dev.backprop.dynamics.Dynamics}.
 */
@NullMarked
package dev.backprop.dynamics;

import org.jspecify.annotations.NullMarked;
