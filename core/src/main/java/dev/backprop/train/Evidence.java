package dev.backprop.train;

import java.util.List;

/**
 * What Bayesian regularisation inferred, by Laplace's approximation around the weights.
 *
 * @param effectiveParameters gamma: how many of the weights the data determine
 * @param logEvidence the log probability of the targets, given the network and its priors. Of two
 *     fits to the same targets, the higher is the more probable.
 * @param noiseVariance the variance of the noise, or NaN for a cross-entropy. When {@link
 *     Parameter#CAUTIOUS}, it estimates the mean squared error on new cases.
 * @param priorVariances the prior variance of each group of weights. With {@link Priors#INPUTS}, an
 *     input's is its relevance.
 */
public record Evidence(
    double effectiveParameters,
    double logEvidence,
    double noiseVariance,
    List<Double> priorVariances) {
  public Evidence {
    priorVariances = List.copyOf(priorVariances);
  }
}
