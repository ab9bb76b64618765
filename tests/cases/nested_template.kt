val a = "${f("/*")}"
/* one /* two */
   one again */
val b = """\"""
// remark
