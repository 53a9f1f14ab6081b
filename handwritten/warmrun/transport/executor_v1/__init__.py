"""Both ends of kruntimes' `executor.v1` protocol."""
