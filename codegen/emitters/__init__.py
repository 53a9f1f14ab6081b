"""One emitter for each output. Each module has `emit(spec)`, which yields files."""
