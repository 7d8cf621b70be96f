std = "lua54"
-- StyLua wraps the code; strings and annotations cannot be wrapped.
max_line_length = false
exclude_files = { "build*/", ".cache/", "scripts/types/" }

local clamp = { fields = { "clamp" } }
files["mods"] = { read_globals = { "cache", math = clamp }, not_globals = { "io", "os", "debug", "load", "package" } }
files["scripts"] = { read_globals = { "native", math = clamp } }
