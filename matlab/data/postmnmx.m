function varargout = postmnmx(varargin)
% [p, t] = postmnmx(pn, minp, maxp, tn, mint, maxt)
% Undoes premnmx.
  varargout = {};
  for args = reshape(varargin, 3, [])
    varargout{end + 1} = mapminmax('reverse', args{1}, struct('xmin', args{2}, 'xmax', args{3}));
  end
end
