function varargout = plotresponse(varargin)
% plotresponse(t, y) or plotresponse(t1, 'name1', t2, 'name2', ..., y)
% The first row's targets and outputs over time, and the errors.
  [drawable, window] = begin_plot('Response');
  varargout(1:nargout) = {window};
  if ~drawable, return, end
  y = data_sets(varargin(end), 1){1}(1, :);
  t = max(cell2mat(cellfun(@(set) set(1, :), data_sets(varargin(1:end - 1), 1), 'UniformOutput', false)), [], 1);
  subplot(3, 1, 1:2);
  plot(1:numel(t), t, 'k.', 1:numel(y), y, 'b-');
  legend('Targets', 'Outputs'); ylabel('Output and target'); title('Response');
  subplot(3, 1, 3);
  stem(t - y, '.');
  xlabel('Time'); ylabel('Error');
end
