"""The scheduler, recovery, and the Function and Runtime controllers."""
