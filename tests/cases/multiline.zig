const s =
    \\ "text
;
// remark
