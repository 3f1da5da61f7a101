function [b, IW, LW] = separatewb(net, wb)
% [b, IW, LW] = separatewb(net, wb)
% The biases and weights in a vector like that of getwb.
  p = struct(setwb(net, wb)).props;
  [b, IW, LW] = deal(p.b, p.IW, p.LW);
end
