// As a program for the first release has it, when the sandbox was a module of its own.
module warmrun/tests

go 1.24

require (
	warmrun v0.0.0
	warmrun/sandbox v0.0.0
)

replace warmrun => ../../generated/go

replace warmrun/sandbox => ../../handwritten/go/sandbox
