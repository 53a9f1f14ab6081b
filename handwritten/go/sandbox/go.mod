module warmrun/sandbox

go 1.24

require warmrun v0.0.0

replace warmrun => ../../../generated/go
