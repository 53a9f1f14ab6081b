"""`python litserve_peer.py echo|forest --host=HOST --port=PORT`: LitServe, with one worker."""

import argparse
import logging
import sys
from pathlib import Path

import litserve

# It logs a traceback for each connection that wrk closes at the end of a round.
logging.disable(logging.ERROR)


class Echo(litserve.LitAPI):
    def predict(self, event):
        return event


class Forest(litserve.LitAPI):
    def setup(self, device):
        sys.path.append(str(Path(__file__).with_name("forest")))
        from model import predict

        self._predict = predict

    def predict(self, events):
        return self._predict(events)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("api", choices=["echo", "forest"])
    parser.add_argument("--host")
    parser.add_argument("--port", type=int)
    parser.add_argument("--batch-timeout", type=float, default=0.01)
    options = parser.parse_args()
    if options.api == "echo":
        api = Echo(api_path="/call")
    else:
        api = Forest(api_path="/call", max_batch_size=32, batch_timeout=options.batch_timeout)
    server = litserve.LitServer(api, accelerator="cpu", devices=1, fast_queue=True)
    server.run(options.host, options.port, log_level="error", generate_client_file=False)
