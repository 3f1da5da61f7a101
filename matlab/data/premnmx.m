function varargout = premnmx(varargin)
% [pn, minp, maxp, tn, mint, maxt] = premnmx(p, t)
% The obsolete form of mapminmax.
  varargout = {};
  for data = varargin
    [scaled, settings] = mapminmax(data{1});
    varargout = [varargout, {scaled, settings.xmin, settings.xmax}];
  end
end
