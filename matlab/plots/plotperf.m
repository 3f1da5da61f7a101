function plotperf(tr, varargin)
% plotperf(tr)
% The obsolete name of plotperform.
  plotperform(tr);
end
