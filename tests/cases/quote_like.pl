my $last = $#list; s{'}{"}g;
# remark
my %h = (s => 1, y => qq(
# text
));
print <<"END";
# text
END
# remark
