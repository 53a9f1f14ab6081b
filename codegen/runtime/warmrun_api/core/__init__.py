"""Internal: the classes that the generated modules of the same names fill in."""
