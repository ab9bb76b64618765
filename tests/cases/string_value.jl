"Documents f."
function f(a)
    if a
        "yes"
    elseif b
        "maybe"
    else
        "no"
    end
end
