"""Makes a call for any way in. It knows no HTTP. Start at `router.Router`."""
