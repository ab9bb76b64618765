if (x) /[/*]/.test(y);
// one
while (f(")") / (a) / 2 /* ( */) /[/*]/.test(y);
b();
for await (a of b) /`/.test(a);
// two
c = d.if(x) / 2; /* three
*/
if (x) (y) / 2; /* four
*/
