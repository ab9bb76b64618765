policy = <<-END
  # text
  END
# remark
name = "${f("/*")}"
// remark
