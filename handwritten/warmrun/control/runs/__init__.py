"""Places Runs on Pods, recovers them from lost Pods, and deletes finished ones."""
