String s = """
    /* text

    \""" """;
// remark
