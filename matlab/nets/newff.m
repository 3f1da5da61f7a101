function varargout = newff(varargin)
% net = newff(P, T, S, TF, BTF, BLF, PF, IPF, OPF, DDF) or newff(PR, [S1 ... SN], TF, BTF, BLF, PF)
% An initialised feedforward net. The second form has no scaling and no division.
  varargout = backprop.call('newff', nargout, varargin);
end
