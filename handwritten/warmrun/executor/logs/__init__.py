"""What Runs print: in memory for `krt logs`, and copied to a disk or to stdout."""
