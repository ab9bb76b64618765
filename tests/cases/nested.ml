(* one (* two *)
   one again *)
let f (x : 'a) = '"'
(* remark *)
