%{
remark
%}
b = a' * 2; s = '%{';
c = 1;
