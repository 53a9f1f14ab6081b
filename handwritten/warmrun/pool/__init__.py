"""Warm worker processes, and the queues in front of them.

A `Manager` holds a `Service` for each program. A service puts a `CallQueue` in front of a `Fleet`
of `Worker`s, which a `Scaler` starts and stops within the server's `Quota`. Each worker is a
`Process` forked by a `Template`. All of it runs in callbacks on one event loop, so there is no
lock, and no task for a call.
"""
