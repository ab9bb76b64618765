$a = @"
# it's "text
"@
$b = "C:\"
<# one
two #>
