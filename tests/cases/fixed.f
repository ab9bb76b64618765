C remark
      CALL F(A,
     *  'it''s')
* remark
      ! remark
