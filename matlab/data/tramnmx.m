function pn = tramnmx(p, minp, maxp)
% pn = tramnmx(p, minp, maxp)
% Scales more data as premnmx did.
  pn = mapminmax('apply', p, struct('xmin', minp, 'xmax', maxp));
end
