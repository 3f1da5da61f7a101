function varargout = mapminmax(varargin)
% [Y, PS] = mapminmax(X, ymin, ymax), mapminmax('apply', X, PS) or mapminmax('reverse', Y, PS)
% Maps each row to [ymin, ymax].
  varargout = backprop.process('mapminmax', nargout, varargin);
end
