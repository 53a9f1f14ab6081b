"""What the chart and the controller mount into our containers."""

from pathlib import Path

from warmrun.common.peers import CredentialSource
from warmrun.security.rotation import AUTHORITY_FILE, CERTIFICATE_FILE, KEY_FILE, peer_credentials
from warmrun_api import names

IDENTITY = Path(names.IDENTITY_FOLDER)
SERVING = Path(names.SERVING_FOLDER)
WORKSPACE = Path(names.WORKSPACE_FOLDER)
SERVER_ADDRESS = f"unix:{names.SERVER_FOLDER}/server.sock"
RELAY_ADDRESS = f"unix:{names.RELAY_FOLDER}/relay.sock"


def own_credentials() -> CredentialSource:
    return peer_credentials(
        IDENTITY / AUTHORITY_FILE, IDENTITY / CERTIFICATE_FILE, IDENTITY / KEY_FILE
    )
