"""Functions that run as their own images, each in Pods that are kept warm."""
