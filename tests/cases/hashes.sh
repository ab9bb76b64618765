echo ${#a} $# a#'
# text'
n=$((1 << shift))
# remark
b="$(tr '"' x)"
# remark
