module warmrun

go 1.24
