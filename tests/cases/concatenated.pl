my $log = $path .'/log'; # remark
# remark

my $old = $main'name;
# remark
