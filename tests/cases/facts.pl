% remark
parent(a, b).
child(X, Y) :- parent(Y, X).
