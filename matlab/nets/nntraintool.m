function nntraintool(varargin)
% nntraintool
% Does nothing, since there is no training window. net.trainParam.showCommandLine shows progress.
end
