(def quote \")
; remark
(def s "
; text")
