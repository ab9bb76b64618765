a = f"{n:#x} {{" + """
# text
"""
r"""Remark."""
"text".join(a)
