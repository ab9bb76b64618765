var a = """"
    // """ text
    """";
// remark
var b = $"{(x ? "/*" : "}")} {{";
var c = @"a""\";
// remark
