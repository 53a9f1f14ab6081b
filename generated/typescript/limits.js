// Generated from spec/warmrun.yaml. Do not edit; run `make generate`.

/** How long a client waits for a connection. */
export const CLIENT_CONNECT_SECONDS = 10;
/**
 * How long the Python client waits for a host that has vanished from the network. A call
 * that merely takes long is not affected.
 */
export const CLIENT_SILENCE_SECONDS = 30;
/** How long a client keeps an unused connection. */
export const CLIENT_IDLE_SECONDS = 30;
/**
 * The requests of one asyncio or TypeScript client that await a reply at once, unless told
 * otherwise.
 */
export const CLIENT_REQUESTS_IN_FLIGHT = 256;
/** How long a client goes on sending a request that did not run, unless told otherwise. */
export const CLIENT_RETRY_SECONDS = 3;
/** How long a map waits for room, and a wait for a spawned call outlasts a server's outage. */
export const CLIENT_PATIENCE_SECONDS = 300;
/**
 * How long a client waits for a spawned call in one request. Proxies allow that much
 * silence.
 */
export const CLIENT_POLL_SECONDS = 25;
/** The calls of a map at once, unless told otherwise. */
export const CLIENT_MAP_CONCURRENCY = 32;
