/** Networks coupled to a world: environments, the agents in them, and their breeding. */
@NullMarked
package dev.backprop.dynamics.agents;

import org.jspecify.annotations.NullMarked;
