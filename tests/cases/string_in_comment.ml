(* "*)"
x *)
(* '"' isn't a string *)
let a = "b"
(* "(*\"" {t|*)|t}
*)
(* a stray " *)
let c = 1
