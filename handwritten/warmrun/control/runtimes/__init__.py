"""Turns each Runtime of a cluster into Pods, with their rights and their identity."""
