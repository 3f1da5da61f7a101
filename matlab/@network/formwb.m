function wb = formwb(net, b, IW, LW)
% wb = formwb(net, b, IW, LW)
% Biases and weights as a vector like that of getwb.
  [net.props.b, net.props.IW, net.props.LW] = deal(b, IW, LW);
  wb = getwb(net);
end
