function pn = trastd(p, meanp, stdp)
% pn = trastd(p, meanp, stdp)
% Scales more data as prestd did.
  pn = mapstd('apply', p, struct('xmean', meanp, 'xstd', stdp));
end
