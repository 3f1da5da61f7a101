function varargout = fixunknowns(varargin)
% [Y, PS] = fixunknowns(X), fixunknowns('apply', X, PS)
% Fills NaN with the mean of its row, and adds a row that marks the known values.
  varargout = backprop.process('fixunknowns', nargout, varargin);
end
