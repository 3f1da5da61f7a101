function varargout = removerows(varargin)
% [Y, PS] = removerows(X, ind), removerows('apply', X, PS) or removerows('reverse', Y, PS)
% Drops some rows.
  varargout = backprop.process('removerows', nargout, varargin);
end
