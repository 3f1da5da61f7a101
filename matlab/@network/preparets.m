function varargout = preparets(varargin)
% [Xs, Xi, Ai, Ts, EWs, shift] = preparets(net, X, T, feedbackT, EW)
% Cuts the first steps off some series to fill the delay states.
  varargout = backprop.call('preparets', nargout, varargin);
end
