function varargout = removeconstantrows(varargin)
% [Y, PS] = removeconstantrows(X, max_range), removeconstantrows('apply', X, PS) or removeconstantrows('reverse', Y, PS)
% Drops the rows that do not vary.
  varargout = backprop.process('removeconstantrows', nargout, varargin);
end
