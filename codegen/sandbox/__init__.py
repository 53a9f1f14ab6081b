"""The handler inside a sandbox. It uses only the standard library.

The generator bundles these modules into one file, which every SDK sends as the Run's source. Each
is compiled when it is first imported, so what the first call does not need is imported late.
"""
