@doc """
Adds.
"""
def a, do: ~r/"/ && ?"
# remark
