function net = network(varargin)
% net = network(numInputs, numLayers, biasConnect, inputConnect, layerConnect, outputConnect)
% A net of any wiring. Its properties are those of MATLAB's network object.
  if nargin == 1 && isstruct(varargin{1})
    net = class(struct('props', varargin{1}), 'network');
    return
  end
  names = {'numInputs', 'numLayers', 'biasConnect', 'inputConnect', 'layerConnect', 'outputConnect'};
  values = {0, 0, [], [], [], []};
  values(1:nargin) = varargin;
  net = backprop.first('network', cell2struct(values, names, 2));
end
