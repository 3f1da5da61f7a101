function plot_correlation(a, b, heading)
% Draws the covariance of the first rows of two series at each lag, with its 95% limits for noise.
  [a, b] = deal(backprop.matrix(a), backprop.matrix(b));
  [a, b] = deal(a(1, :), b(1, :));
  known = isfinite(a + b);
  [a, b] = deal(center(a(known)), center(b(known)));
  count = numel(a);
  lags = -min(20, count - 1):min(20, count - 1);
  products = fftconv(b, fliplr(a));
  bar(lags, products(count + lags) / count);
  limit = 2 * std(a, 1) * std(b, 1) / sqrt(count);
  line(lags([1 1; end end]), limit * [1 -1; 1 -1], 'color', 'r', 'linestyle', ':');
  xlabel('Lag'); ylabel('Correlation'); title(heading);
end
