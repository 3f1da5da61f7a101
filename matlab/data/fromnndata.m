function x = fromnndata(data, toMatrix, columnSamples, cellTime)
% x = fromnndata(data, toMatrix, columnSamples, cellTime)
% Undoes tonndata.
  if toMatrix
    x = cell2mat(data);
    if ~columnSamples, x = x.'; end
  else
    x = tonndata(data, columnSamples, true);
  end
end
