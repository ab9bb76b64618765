{
  a = f''b ''
    # text ''${c} ''' ${d "''"}

  '';
  # remark
}
