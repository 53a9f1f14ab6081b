"""Benchmarks. Each suite is a package, and each of its modules has `measure(bench)`."""
