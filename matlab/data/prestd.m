function varargout = prestd(varargin)
% [pn, meanp, stdp, tn, meant, stdt] = prestd(p, t)
% The obsolete form of mapstd.
  varargout = {};
  for data = varargin
    [scaled, settings] = mapstd(data{1});
    varargout = [varargout, {scaled, settings.xmean, settings.xstd}];
  end
end
