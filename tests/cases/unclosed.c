char *s = "never closed;
// remark
/* never closed

int a;
