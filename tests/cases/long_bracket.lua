--[==[ one ]]
two ]==]
local s = [[
-- text
]]
--[ remark
print(#s)
