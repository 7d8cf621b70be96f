std = "lua54"
-- StyLua wraps the code; strings and annotations cannot be wrapped.
max_line_length = false
exclude_files = { "build*/", ".cache/", "scripts/types/" }

local additions = { fields = { "clamp", "rise", "fall" } }
files["mods"] = { read_globals = { "cache", math = additions }, not_globals = { "io", "os", "debug", "load", "package" } }
files["scripts"] = { read_globals = { "native", math = additions } }
