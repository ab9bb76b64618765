a = %w[it's
# text
]
b = n % 2 + ?' + $'.size
# remark
c = "#{h["'"]}" =~ /'/
# remark
f(<<A, <<-B)
# a
A
# b
  B
__END__
it's over
