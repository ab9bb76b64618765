f' x = '"'
-- remark
g = a
  --> b
