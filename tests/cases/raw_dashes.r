a <- r"(a")"
# one
b <- R'---[ ]' ]--'
# text
]---'
# two
c <- r"{\}"
# three
