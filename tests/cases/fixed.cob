000100* remark
000200 COMPUTE A = B
           * C.
      / remark
           *> remark
