function varargout = mapstd(varargin)
% [Y, PS] = mapstd(X, ymean, ystd), mapstd('apply', X, PS) or mapstd('reverse', Y, PS)
% Gives each row a mean and a standard deviation.
  varargout = backprop.process('mapstd', nargout, varargin);
end
