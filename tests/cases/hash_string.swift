let a = #"\"# + "\(f("/*"))"
// remark
let b = """
  // text
  """
