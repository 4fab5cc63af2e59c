module github.com/gridlaw/gridlaw/ci/peers

go 1.25.0

require github.com/gridlaw/gridlaw v0.0.0

replace github.com/gridlaw/gridlaw => ../..
