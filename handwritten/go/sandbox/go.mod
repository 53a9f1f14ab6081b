// The package warmrun/sandbox is part of the module in generated/go. This empty module lets a
// go.mod that still points here go on building.
module warmrun/sandbox

go 1.24

require warmrun v0.0.0
