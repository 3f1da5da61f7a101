function yes = isconfigured(net)
% yes = isconfigured(net)
% Whether every input and output has its size.
  ports = [net.props.inputs', net.props.outputs(net.props.outputConnect)];
  yes = all(cellfun(@(port) port.size > 0, ports));
end
