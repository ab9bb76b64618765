const id = <T,>(x: T) => x;
// remark
const a = (
  <a
    // remark
    href="/*">
    // text, isn't it

    {list.map(x => <b>`</b>)}
  </a>
);
// remark
