const a = `${b.map(c => `
// text ${c}
`)}`;
const half = n++ / 2, quote = /["'`/]/;
// remark
const d = `${
  // remark
  e}`;
