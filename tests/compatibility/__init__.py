"""Holds today's code to the promises of docs/compatibility.md, with the real releases."""
