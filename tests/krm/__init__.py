"""What the tests of KRM functions share, and those that need kustomize."""
