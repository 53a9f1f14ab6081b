"""Warm worker processes, and the queues in front of them.

A `Manager` holds a `Service` for each program. A service puts a `CallQueue` in front of a `Fleet`
of `Worker`s, which a `Scaler` starts and stops within the server's `Quota`. All of it runs in
callbacks on one event loop, so there is no lock, and no task for a call.

These rules reach the world only through a `Clock` and a `WorkerProcess`, so a test can stand in for
both. The real processes are in `process`, each forked by a `Template`.
"""
