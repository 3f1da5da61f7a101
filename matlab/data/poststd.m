function varargout = poststd(varargin)
% [p, t] = poststd(pn, meanp, stdp, tn, meant, stdt)
% Undoes prestd.
  varargout = {};
  for args = reshape(varargin, 3, [])
    varargout{end + 1} = mapstd('reverse', args{1}, struct('xmean', args{2}, 'xstd', args{3}));
  end
end
