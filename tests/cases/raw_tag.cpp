auto s = R"x(
// text )" still
)x";
// remark
int n = 1'000; /* opens
closes */
